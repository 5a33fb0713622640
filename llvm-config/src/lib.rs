//! Finds, verifies and links Throughline's LLVM from a build script.
