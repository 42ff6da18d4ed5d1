pub mod list;
pub mod position;
pub mod task;
