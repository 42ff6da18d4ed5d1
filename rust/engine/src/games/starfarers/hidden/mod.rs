pub mod secrets;
pub mod view;
