//! The last look at an exchange before it is saved. `Mask` has dealt with its request and reply; this
//! covers what was added since, and what an older cassette held in the clear.

use newb_core::cassette::mask::{Encoding, Found};
use newb_core::cassette::{Maskable, Masker};

use super::spelling;
use crate::http::format::Exchange;
use crate::http::message;

/// This run's dummy token, such as `test`, must not change what an earlier run recorded.
const MIN_LENGTH: usize = 16;

impl Maskable for Exchange {
    fn mask_with(&mut self, masker: &Masker) {
        let mut url = std::mem::take(&mut self.query.url).into_bytes();
        let mut body = self.query.body.to_vec();
        for text in [&mut url, &mut body].into_iter().chain(self.query.headers.0.iter_mut().map(|(_, value)| value)) {
            hide(text, masker);
        }
        (self.query.url, self.query.body) = (String::from_utf8_lossy(&url).into_owned(), body.into());
        self.echoed.retain(|_, value| hide(&mut value.clone().into_bytes(), masker).is_empty());

        let Some(reply) = &mut self.reply else { return };
        let mut found = hide(&mut reply.body, masker);
        if !found.is_empty() {
            reply.as_sent.clear();
        }
        found.extend(reply.headers.0.iter_mut().flat_map(|(_, value)| hide(value, masker)));
        reply.secrets.extend(found.into_iter().filter_map(|found| found.name));
        reply.secrets.sort();
        reply.secrets.dedup();
    }
}

/// Replaces, and gives, the long secrets that stand in `text` as they are.
fn hide(text: &mut Vec<u8>, masker: &Masker) -> Vec<Found> {
    let mut found = if message::as_text(text).is_some() { masker.search_traffic(text) } else { Vec::new() };
    found.retain(|found| {
        found.place.len() >= MIN_LENGTH && found.encoding == Encoding::Plain && (found.is_whole || found.name.is_none())
    });
    spelling::splice(text, found.iter().map(|found| (found.place.clone(), found.placeholder().into_bytes())).collect());
    found
}
