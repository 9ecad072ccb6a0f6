//! A model's name as the user gave it.

use newb_core::settings::Settings;

pub(super) const OFFLINE: &str = "offline";

/// `origin` is where it was given.
#[derive(Clone, Copy)]
pub(super) struct Named<'a> {
    pub name: &'a str,
    pub origin: &'a str,
}

impl<'a> Named<'a> {
    pub(super) fn from(settings: &'a Settings, own: Option<&'a str>) -> Option<Self> {
        let origin = settings.origin("model");
        [(own, "the test"), (settings.model.as_deref(), origin)]
            .into_iter()
            .filter_map(|(name, origin)| Some(Self { name: name?.trim(), origin }))
            .find(|named| !named.name.is_empty())
    }

    pub(super) fn is_offline(self) -> bool {
        self.name.eq_ignore_ascii_case(OFFLINE)
    }
}
