//! Whether a field holds a credential. In a request nearly any value under such a name does, so that
//! a dummy token replays; a program acts on a reply, so there the value must look the part too.

use newb_core::cassette::mask::{REDACTED, guess, jwt_signature};

use super::fields::{Field, Value};
use super::names::{self, Secrecy};

/// Stands for a credential that is a JSON number, as a program may take nothing else there.
pub(super) const NUMBER: &str = "0";

/// Inside something with a credential's name, these hold the credential itself.
const HOLDERS: &str = "value data key raw text plain plaintext string content new old current";
/// What is said about a credential, in its place.
const STATES: &str = "true false yes no on off optional required enabled disabled missing invalid valid expired revoked \
    active set unset hidden redacted masked filtered unknown default anonymous public private string basic bearer \
    digest oauth oauth2 token password incorrect blank empty";
/// A text with one of these words in it is a message, and no passphrase.
const MESSAGE_WORDS: &str = "is are be must should not too has was cannot please your required invalid password token";

/// Whether `value` is how some language prints a variable that holds no text.
pub(in crate::http) fn is_unset(value: &str) -> bool {
    const NOTHING: [&str; 10] =
        ["", "undefined", "null", "(null)", "none", "nil", "<nil>", "nan", "[object object]", "[object promise]"];
    NOTHING.iter().any(|word| word.eq_ignore_ascii_case(value.trim()))
}

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|own| own.eq_ignore_ascii_case(word))
}

pub(super) fn is_state(value: &str) -> bool {
    is_in(STATES, value.trim())
}

/// The scheme that a header's value starts with, such as `Bearer ` with its space, and the rest.
pub(super) fn split_scheme(value: &str) -> (&str, &str) {
    match value.split_once(' ') {
        Some((scheme, token)) if is_in("basic bearer bot token", scheme) && !token.contains(' ') => {
            value.split_at(scheme.len() + 1)
        }
        _ => ("", value),
    }
}

/// A field's value and how secret its name makes it. An unset value is none, so that a program which
/// loses its token no longer matches.
fn classify(field: Field<'_>) -> Option<(&str, Secrecy)> {
    let (Value::Text(value) | Value::Number(value)) = field.value else { return None };
    let own = field.name.rsplit(['[', ']']).find(|part| part.contains(char::is_alphabetic)).unwrap_or_default();
    let secrecy =
        match names::secrecy(field.name).max(if own == field.name { Secrecy::None } else { names::secrecy(own) }) {
            Secrecy::None if names::is_api_key(field.name, value) => Secrecy::Certain,
            Secrecy::None if field.parent.is_empty() => Secrecy::None,
            Secrecy::None if is_in(HOLDERS, own) => names::secrecy(field.parent),
            Secrecy::None
                if value.len() >= 12 && !value.contains([' ', ':', '@']) && guess::looks_random(value.as_bytes()) =>
            {
                names::secrecy(field.parent).min(Secrecy::Likely)
            }
            secrecy => secrecy,
        };
    let digits = if secrecy == Secrecy::Password { 4 } else { guess::MIN_GUESSED };
    let is_count = matches!(field.value, Value::Number(_)) && (value.len() < digits || value.contains(['.', '-']));
    let is_folder = own.eq_ignore_ascii_case("pwd") && value.starts_with('/');
    (secrecy != Secrecy::None && !is_folder && !is_count && !is_unset(value)).then_some((value, secrecy))
}

/// Such as `<|endoftext|>` and `[CLS]`.
fn is_marker(value: &str) -> bool {
    let is_wrapped = matches!(value.as_bytes(), [b'<', .., b'>'] | [b'[', .., b']']);
    is_wrapped && !guess::looks_random(value.as_bytes())
}

/// The credential in a field of a request.
pub(super) fn in_request(field: Field<'_>) -> Option<&str> {
    let (value, secrecy) = classify(field)?;
    let is_harmless = secrecy <= Secrecy::Vague && (is_marker(value) || (is_state(value) && value != REDACTED));
    (!is_harmless).then_some(value)
}

/// The credential in a field of a reply.
pub(super) fn in_reply(field: Field<'_>) -> Option<&str> {
    let (value, secrecy) = classify(field)?;
    let token = split_scheme(value).1;
    let is_message = token.contains(' ') && guess::words(token).iter().any(|word| is_in(MESSAGE_WORDS, word));
    let is_masked = token.contains("${") || token.contains("%24%7B") || !token.contains(|c| !"*•".contains(c));
    let is_word = guess::is_word(token.as_bytes());
    let is_address = token.starts_with("http://") || token.starts_with("https://");
    let is_version = || {
        let numbers = token.trim_start_matches(['^', '~', '>', '=', 'v']).split(['.', '-']);
        numbers.take(3).filter(|number| number.parse::<u16>().is_ok()).count() == 3 && token.contains('.')
    };
    let is_plausible = match secrecy {
        Secrecy::Password => true,
        Secrecy::Certain if field.name.eq_ignore_ascii_case("token") => {
            !is_address && token.len() > 3 && !(is_word && token.len() < guess::MIN_GUESSED)
        }
        Secrecy::Certain => true,
        Secrecy::Vague => !is_address && !is_word && token.len() > 4,
        _ => token.len() >= guess::MIN_GUESSED && !token.contains(' ') && !is_address && !is_version(),
    };
    let is_harmless = is_state(token) || is_marker(token) || (is_message && !guess::looks_random(token.as_bytes()));
    (is_plausible && !is_harmless && !is_masked).then_some(value)
}

/// What a reply holds in place of a credential. A JWT keeps its claims, which a program may read.
pub(super) fn stand_in(value: &str) -> String {
    let (scheme, token) = split_scheme(value);
    let claims = jwt_signature(token.as_bytes()).map_or("", |signature| &token[..signature.start]);
    format!("{scheme}{claims}{REDACTED}")
}
