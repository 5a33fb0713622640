//! What a checkout asks for: the pin, the layers of patches, and the configuration.

pub mod carried;
pub mod config;
pub mod launchers;
pub mod line;
pub mod pin;
pub mod recipe;
pub mod series;
pub mod unity_list;
