//! The keys that the wizard's lists act on.

pub enum Key {
    Enter,
    Space,
    Up,
    Down,
    Other,
}
