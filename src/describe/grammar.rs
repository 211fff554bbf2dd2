//! What a word obeys that no pattern can say: brackets that match, or the bounds of a long number.

/// Each opening bracket, and the one that closes it.
pub(crate) const BRACKETS: [[u8; 2]; 4] = [*b"()", *b"[]", *b"{}", *b"<>"];

#[derive(Clone, Copy)]
pub(crate) enum Grammar<'a> {
    Free,
    Balanced,
    /// The digits of a number from one size to another. Its sign is no part of the word.
    Digits {
        sign: &'a str,
        sizes: [&'a str; 2],
    },
}

impl<'a> Grammar<'a> {
    pub(super) fn sign(self) -> &'a str {
        if let Self::Digits { sign, .. } = self { sign } else { "" }
    }

    /// The letters of a token. Unless `is_strict`, a number may start with zeros.
    pub(super) fn letters(self, token: &str, is_strict: bool) -> Option<&[u8]> {
        let mut letters = token.strip_prefix(self.sign())?.as_bytes();
        while let (Self::Digits { .. }, false, [b'0', _, ..]) = (self, is_strict, letters) {
            letters = &letters[1..];
        }
        Some(letters)
    }

    pub(super) fn holds(self, letters: &[u8]) -> bool {
        matches!(self, Self::Free) || self.mended(letters.to_vec()) == letters
    }

    /// The nearest letters that obey it. Brackets lose their last if there is an odd number.
    pub(super) fn mended(self, mut letters: Vec<u8>) -> Vec<u8> {
        match self {
            Self::Free => {}
            Self::Balanced => balance(&mut letters),
            Self::Digits { sizes: [least, most], .. } => {
                if let [first @ b'0', _, ..] = &mut letters[..] {
                    *first = b'1';
                }
                // Of two numbers the longer is the larger.
                let [least, most] = [least, most].map(|it| (it.len(), it.as_bytes()));
                return (letters.len(), &letters[..]).clamp(least, most).1.to_vec();
            }
        }
        letters
    }
}

fn balance(letters: &mut Vec<u8>) {
    letters.truncate(letters.len() & !1);
    let (length, mut open) = (letters.len(), Vec::new());
    for (index, letter) in letters.iter_mut().enumerate() {
        let [opener, closer] =
            BRACKETS.into_iter().find(|pair| pair.contains(letter)).unwrap_or(BRACKETS[0]);
        let closes = *letter == closer || open.len() == length - index;
        *letter = open.pop_if(|_| closes).unwrap_or_else(|| {
            open.push(closer);
            opener
        });
    }
}
