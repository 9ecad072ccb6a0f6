//! `CSI n b` repeats a character, and the parser would do so 65,535 times for eight bytes.

use std::borrow::Cow;

/// The widest row. Programs use the sequence to fill part of one.
const MAX_COUNT: usize = 1000;

/// The bytes with no count above the limit, and the sum of the counts.
pub(super) fn clamp(bytes: &[u8]) -> (Cow<'_, [u8]>, usize) {
    let (mut clamped, mut copied, mut total, mut from) = (Vec::new(), 0, 0, 0);
    while let Some(end) = find(&bytes[from..], b'b').map(|at| from + at) {
        from = end + 1;
        // Other control characters may stand inside a sequence without ending it.
        let is_inside = |byte: &&u8| matches!(byte, b'0'..=b';' | 0..=0x17 | 0x19 | 0x1c..=0x1f | 0x7f..);
        let start = end - bytes[..end].iter().rev().take_while(is_inside).count();
        let Some(before) = bytes[..start].strip_suffix(b"[") else { continue };
        if before.iter().rev().find(|byte| !is_inside(byte)) != Some(&0x1b) {
            continue;
        }
        let digits =
            bytes[start..end].iter().take_while(|byte| !b":;".contains(byte)).filter(|byte| byte.is_ascii_digit());
        let count = digits.fold(0, |count, digit| (count * 10 + usize::from(digit - b'0')).min(MAX_COUNT + 1));
        total += count.min(MAX_COUNT);
        if count > MAX_COUNT {
            clamped.extend(&bytes[copied..start]);
            clamped.extend(MAX_COUNT.to_string().bytes());
            copied = end;
        }
    }
    if copied == 0 {
        return (Cow::Borrowed(bytes), total);
    }
    clamped.extend(&bytes[copied..]);
    (Cow::Owned(clamped), total)
}

/// All output passes through here, and the C library's search is fast even in a debug build.
fn find(bytes: &[u8], byte: u8) -> Option<usize> {
    // SAFETY: it reads only within `bytes`.
    let found = unsafe { libc::memchr(bytes.as_ptr().cast(), byte.into(), bytes.len()) };
    (!found.is_null()).then(|| found.addr() - bytes.as_ptr().addr())
}
