//! A named value in a body, and the rules that replace one.

#[derive(Clone, Copy)]
pub(in crate::http::mask) struct Field<'a> {
    /// An item of a list has the list's name.
    pub name: &'a str,
    /// The name of the object or element that it is in. In `{"name": "a", "value": 1}`, the value is in `a`.
    pub parent: &'a str,
    pub value: Value<'a>,
}

#[derive(Clone, Copy)]
pub(in crate::http::mask) enum Value<'a> {
    /// With its escapes undone.
    Text(&'a str),
    Number(&'a str),
    /// A list or an object, whose contents follow unless it is replaced; or `true`, `false` or `null`.
    Other,
}

impl<'a> Field<'a> {
    pub(in crate::http::mask) fn text(name: &'a str, value: &'a str) -> Self {
        Self { name, parent: "", value: Value::Text(value) }
    }
}

/// Gives the new value for a field, which needs no escapes, or nothing to leave it.
pub(in crate::http::mask) type Rule<'a> = &'a mut dyn FnMut(Field<'_>) -> Option<String>;

/// Applies a rule to the document that a value holds, if it holds one and that changes it.
pub(super) type Nested<'a> = &'a dyn Fn(&str, Rule<'_>) -> Option<Vec<u8>>;
