"""A C and C++ compiler made of stock clang's front end and this install's tools."""
