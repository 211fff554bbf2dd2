//! From the bytes of a file, as editors and shells save it, to UTF-8.

use std::borrow::Cow;

const CTRL_Z: u8 = 0x1a;

/// Drops a byte-order mark and a closing Ctrl-Z, and converts UTF-16 that has the mark.
///
/// Bytes that are not text become U+FFFD, so that the scanner can point at them.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, [u8]> {
    // `copy` on Windows appends its Ctrl-Z as a single byte, even to UTF-16.
    let bytes =
        if bytes.len() % 2 == 1 { bytes.strip_suffix(&[CTRL_Z]).unwrap_or(bytes) } else { bytes };
    match encoding_rs::UTF_8.decode(bytes).0 {
        Cow::Borrowed(text) => without_ctrl_z(text.as_bytes()).into(),
        Cow::Owned(text) => {
            let mut text = text.into_bytes();
            text.truncate(without_ctrl_z(&text).len());
            text.into()
        }
    }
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
            b"\xfe\xff\x001\0 \x002\0\x1a",
        ] {
            assert_eq!(*decode(saved), *b"1 2", "{saved:?}");
        }
    }

    #[test]
    fn damage_stays_visible() {
        assert_eq!(*decode(b"1\x1a2\xff"), *"1\x1a2\u{fffd}".as_bytes());
        assert_eq!(*decode(b"\xff\xfe1\x002"), *"1\u{fffd}".as_bytes());
        assert_eq!(*decode(b"\xff\xfe\0\xd81\0"), *"\u{fffd}1".as_bytes());
    }
}
