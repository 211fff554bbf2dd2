//! From the bytes of a file, as editors and shells save it, to UTF-8.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

const CTRL_Z: u8 = 0x1a;

/// Whether the bytes start with a byte-order mark.
pub(super) fn is_marked(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_some()
}

/// Drops a byte-order mark and a closing Ctrl-Z, and converts UTF-16 that has the mark. With no
/// mark, the bytes stay as they are, as an output need not be text.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, [u8]> {
    // `copy` on Windows appends its Ctrl-Z as a single byte, even to UTF-16.
    let whole = bytes.strip_suffix(&[CTRL_Z]).filter(|it| it.len() % 2 == 0).unwrap_or(bytes);
    if is_marked(whole) {
        without_ctrl_z(UTF_8.decode(whole).0.as_bytes()).to_vec().into()
    } else {
        without_ctrl_z(whole).into()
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
        assert_eq!(*decode(b"1\x1a2\xff"), *b"1\x1a2\xff");
        assert_eq!(*decode(b"\xff\xfe1\x002"), *"1\u{fffd}".as_bytes());
        assert_eq!(*decode(b"\xff\xfe\0\xd81\0"), *"\u{fffd}1".as_bytes());
    }
}
