//! From the bytes of a file, as editors and shells save it, to UTF-8.

use std::borrow::Cow;

const CTRL_Z: u8 = 0x1a;

/// Drops a byte-order mark and a closing Ctrl-Z, and converts UTF-16 that has the mark.
///
/// Bytes that are not text stay in place, so that the scanner can point at them.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, [u8]> {
    match bytes {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes).into(),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => without_ctrl_z(rest).into(),
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let mut text: String = char::decode_utf16(pairs.iter().copied().map(unit))
        .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect();
    if !without_ctrl_z(odd_byte).is_empty() {
        text.push(char::REPLACEMENT_CHARACTER);
    }
    let mut text = text.into_bytes();
    text.truncate(without_ctrl_z(&text).len());
    text
}

fn without_ctrl_z(text: &[u8]) -> &[u8] {
    text.trim_ascii_end().strip_suffix(&[CTRL_Z]).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn marks_and_a_closing_ctrl_z_go() {
        for saved in [
            &b"\xef\xbb\xbf1 2"[..],
            b"1 2\x1a\r\n",
            b"\xff\xfe1\0 \x002\0\x1a\0",
            b"\xff\xfe1\0 \x002\0\x1a",
            b"\xfe\xff\x001\0 \x002",
        ] {
            assert_eq!(*decode(saved), *b"1 2", "{saved:?}");
        }
    }

    #[test]
    fn damage_stays_visible() {
        assert_eq!(*decode(b"1\x1a2\xff"), *b"1\x1a2\xff");
        assert_eq!(*decode(b"\xff\xfe1\x002"), *"1\u{fffd}".as_bytes());
        assert_eq!(*decode(b"\xff\xfe\0\xd81\0"), *"\u{fffd}1".as_bytes());
    }
}
