pub mod bias;
pub mod observe;
pub mod strategy;
