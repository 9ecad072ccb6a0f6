//! Keys that their shape gives away: tokens with a well-known start, the signature of a JWT, the body
//! of a private key, and a password in a URL. What the docs of a service put in their place is left.

use std::ops::Range;

use super::guess::{self, changes};
use super::view::layout_end;

/// The starts of some tokens, what follows besides letters and digits, and its least and usual length.
struct Shape(&'static [&'static str], &'static [u8], usize, usize);

const SHAPES: [Shape; 14] = [
    Shape(&["ghp_", "gho_", "ghu_", "ghs_", "ghr_"], b"", 20, 36),
    Shape(&["github_pat_"], b"_", 20, 82),
    Shape(&["glpat-", "gldt-", "glrt-", "dckr_pat_", "GOCSPX-", "hvs."], b"-_", 20, 20),
    Shape(&["xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xapp-"], b"-", 20, 48),
    Shape(&["hooks.slack.com/services/"], b"/", 30, 44),
    Shape(&["sk-ant-api03-", "sk-ant-oat01-", "sk-ant-", "sk-proj-", "sk-svcacct-", "sk-admin-"], b"-_", 20, 100),
    Shape(&["sk-", "xai-"], b"-_", 20, 48),
    Shape(&["sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_"], b"", 20, 24),
    Shape(&["AKIA", "ASIA"], b"", 16, 16),
    Shape(&["AIza"], b"-_", 30, 35),
    Shape(&["ya29.", "pypi-AgE"], b"-_", 30, 150),
    Shape(&["SG."], b"-_.", 40, 66),
    Shape(&["npm_", "hf_", "gsk_", "shpat_", "dop_v1_", "lin_api_"], b"", 30, 32),
    Shape(&["AGE-SECRET-KEY-1"], b"", 20, 58),
];
const SIGNATURE: Shape = Shape(&[], b"-_", 16, 43);
const JWT_START: &[u8] = b"eyJ";
const KEY_LABEL: &[u8] = b"PRIVATE KEY";
/// Mounts for a private key's headers, or for the margin between two of its lines.
const MAX_KEY_GAP: usize = 120;
const MAX_KEY: usize = 16 << 10;

/// By their first two bytes, whether a token may start there.
static OPENINGS: [[bool; 128]; 128] = {
    let (mut table, mut shape) = ([[false; 128]; 128], 0);
    table[JWT_START[0] as usize][JWT_START[1] as usize] = true;
    while shape < SHAPES.len() {
        let mut index = 0;
        while index < SHAPES[shape].0.len() {
            let start = SHAPES[shape].0[index].as_bytes();
            table[start[0] as usize][start[1] as usize] = true;
            index += 1;
        }
        shape += 1;
    }
    table
};

/// The secret part of each key in `text`, which has no escapes. A token may go over several lines.
pub(super) fn find(text: &[u8]) -> Vec<Range<usize>> {
    let mut found = private_keys(text);
    let (mut at, mut no_jwt_before, length) = (0, 0, text.len());
    // A plain loop, as users' debug builds run it for every byte.
    while at + 1 < length {
        if OPENINGS[text[at] as usize & 127][text[at + 1] as usize & 127]
            && (at == 0 || !text[at - 1].is_ascii_alphanumeric())
        {
            let place = if at >= no_jwt_before && text[at..].starts_with(JWT_START) {
                signature(text, at).map_err(|end| no_jwt_before = end).ok()
            } else {
                token(text, at)
            };
            at = place.as_ref().map_or(at, |place| place.end - 1);
            found.extend(place);
        }
        at += 1;
    }
    found
}

pub(super) fn url_passwords(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    guess::url_passwords(text).filter(|place| {
        let password = &text[place.clone()];
        guess::looks_random(password) && changes(password) > 1 && !b"${".contains(&password[0])
    })
}

/// How much of the start of `value` other keys have too, or may be shown.
pub(super) fn public_length(value: &[u8]) -> usize {
    // A private key's first digits name its algorithm, as a certificate's do.
    if value.starts_with(b"-----BEGIN") || value.starts_with(b"MII") {
        return if value[0] == b'M' { 48 } else { 80 };
    }
    jwt_signature(value).map_or_else(|| shape_of(value).map_or(0, |(start, _)| start.len()), |place| place.start)
}

/// Where the signature stands, if `value` is a JWT.
pub fn jwt_signature(value: &[u8]) -> Option<Range<usize>> {
    let dots = value.iter().filter(|byte| **byte == b'.').count();
    let is_jwt = value.starts_with(JWT_START)
        && dots == 2
        && value.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.=".contains(byte));
    is_jwt.then(|| memchr::memrchr(b'.', value).unwrap_or(0) + 1..value.len())
}

fn shape_of(text: &[u8]) -> Option<(&'static str, &'static Shape)> {
    SHAPES.iter().find_map(|shape| Some((*shape.0.iter().find(|start| text.starts_with(start.as_bytes()))?, shape)))
}

fn token(text: &[u8], at: usize) -> Option<Range<usize>> {
    let (start, shape) = shape_of(&text[at..])?;
    let (body, end) = shape.read(text, at + start.len(), start.as_bytes());
    let is_filler = body.iter().all(|byte| b"xX0".contains(byte)) || body.ends_with(b"EXAMPLE");
    let is_key = match shape {
        Shape(["AKIA", ..], ..) => body.len() == shape.3 && !body.iter().any(u8::is_ascii_lowercase),
        Shape(_, [], ..) => true,
        // With dashes in it, it could be `sk-put-your-own-key-here`.
        _ => changes(&body) >= 3 && guess::looks_random(&body),
    };
    (body.len() >= shape.2 && is_key && !is_filler).then_some(at..end)
}

/// The error is how far the text is known to hold no JWT.
fn signature(text: &[u8], mut at: usize) -> Result<Range<usize>, usize> {
    for _ in 0..2 {
        loop {
            at += text[at..].iter().take_while(|byte| SIGNATURE.allows(byte) || **byte == b'=').count();
            let Some(next) = next_line(text, at) else { break };
            at = next;
        }
        if text.get(at) != Some(&b'.') {
            return Err(at);
        }
        at = next_line(text, at + 1).unwrap_or(at + 1);
    }
    let (body, end) = SIGNATURE.read(text, at, JWT_START);
    if body.len() >= SIGNATURE.2 { Ok(at..end) } else { Err(at) }
}

/// Where the text goes on, if its line ends at `at`.
fn next_line(text: &[u8], at: usize) -> Option<usize> {
    Some(layout_end(text, at)).filter(|&end| text[at..end].contains(&b'\n'))
}

impl Shape {
    fn allows(&self, byte: &u8) -> bool {
        byte.is_ascii_alphanumeric() || self.1.contains(byte)
    }

    /// The body that starts at `at`, and its end. It stops where the `next` key starts.
    fn read(&self, text: &[u8], mut at: usize, next: &[u8]) -> (Vec<u8>, usize) {
        let run = |start: usize| {
            let ends = |end: &usize| !self.allows(&text[*end]) || text[*end..].starts_with(next) && next != JWT_START;
            &text[start..(start..text.len()).find(ends).unwrap_or(text.len())]
        };
        let (mut body, mut width) = (run(at).to_vec(), 0);
        at += body.len();
        while let Some(start) = next_line(text, at).filter(|&start| !text[start..].starts_with(next)) {
            let more = run(start);
            // A short key was wrapped by the program; so was one whose last line was all key.
            let is_wrapped = body.len() < self.3 || (1..=width).contains(&more.len());
            let completes = body.len() + more.len() == self.3;
            if more.is_empty() || !is_wrapped || (changes(more) == 0 && !completes) {
                break;
            }
            body.extend_from_slice(more);
            (at, width) = (start + more.len(), if completes { 0 } else { more.len() });
        }
        (body, at)
    }
}

/// Each line of each private key. Either of the lines around it is enough, as the other may be off the screen.
fn private_keys(text: &[u8]) -> Vec<Range<usize>> {
    let labels: Vec<usize> = memchr::memmem::find_iter(text, KEY_LABEL).collect();
    let (mut found, mut done) = (Vec::new(), 0);
    for (index, &label) in labels.iter().enumerate() {
        let near = label.saturating_sub(32).max(done);
        let Some(dashes) = memchr::memmem::rfind(&text[near..label], b"-----").map(|at| near + at) else { continue };
        let after = label + KEY_LABEL.len();
        let is_key = |line: &Range<usize>| line.len() >= 12 && (line.len() >= 40 || changes(&text[line.clone()]) >= 3);
        let mut edge;
        if text[dashes..].starts_with(b"-----BEGIN") {
            edge = after;
            for line in base64_runs(text, after..labels.get(index + 1).copied().unwrap_or(text.len())).filter(is_key) {
                if line.start - edge > MAX_KEY_GAP {
                    break;
                }
                edge = line.end;
                found.push(line);
            }
        } else if text[dashes..].starts_with(b"-----END") {
            edge = dashes;
            let mut runs: Vec<_> = base64_runs(text, dashes.saturating_sub(MAX_KEY).max(done)..dashes).collect();
            // The last line is short. A number after it is that of the next line.
            runs.retain(|run| !text[run.clone()].iter().all(u8::is_ascii_digit));
            let last = runs.last().filter(|_| runs.iter().rev().nth(1).is_some_and(is_key)).cloned();
            for line in runs.into_iter().rev().filter(|line| is_key(line) || Some(line) == last.as_ref()) {
                if edge - line.end > MAX_KEY_GAP {
                    break;
                }
                edge = line.start;
                found.push(line);
            }
        }
        done = after;
    }
    found
}

fn base64_runs(text: &[u8], place: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
    let mut at = place.start;
    text[place].split(move |byte| !is_digit(byte)).filter_map(move |run| {
        at += run.len() + 1;
        (!run.is_empty()).then(|| at - 1 - run.len()..at - 1)
    })
}
