//! A file's text, and the settings with which it may open.

use std::ops::Range;

use super::error::Mistake;
use super::{FormatError, as_text};
use crate::text::Count;

/// The most bytes in a description.
pub(crate) const MOST_BYTES: usize = 64 << 10;

/// The line before the settings, and after them.
pub(crate) const FENCE: &str = "---";

pub(crate) struct Document<'a> {
    file: &'a str,
    text: String,
    /// The settings, with their fences.
    head: Range<usize>,
}

impl<'a> Document<'a> {
    pub(crate) fn read(file: &'a str, contents: &[u8]) -> Result<Self, FormatError> {
        if contents.len() > MOST_BYTES {
            let cause =
                format!("a description may have at most {} bytes", Count(MOST_BYTES as u64));
            let mistake = Mistake::new(0, cause, "is this an input, and not its description?");
            return Err(FormatError::new(file, &String::from_utf8_lossy(&contents[..64]), mistake));
        }
        let mut document = Self { file, text: as_text(contents), head: 0..0 };
        let offset = |line: &str| line.as_ptr().addr() - document.text.as_ptr().addr();
        let mut lines = document.text.lines().map(str::trim);
        let first = lines.find(|line| !line.is_empty() && !line.starts_with('#'));
        let Some(start) = first.filter(|&line| line == FENCE).map(offset) else {
            return Ok(document);
        };
        let Some(last) = lines.find(|&line| line == FENCE).map(offset) else {
            let mistake =
                Mistake::new(start, "these settings never end", "close them with a line `---`");
            return Err(FormatError::new(file, &document.text, mistake));
        };
        document.head = start..last + FENCE.len();
        Ok(document)
    }

    /// The TOML between the fences.
    pub(crate) fn settings(&self) -> &str {
        let head = self.text[self.head.clone()].strip_prefix(FENCE);
        head.and_then(|it| it.strip_suffix(FENCE)).unwrap_or_default()
    }

    /// A mistake at this offset in the settings.
    pub(crate) fn error(&self, offset: usize, cause: &str, fix: &str) -> FormatError {
        let place = self.head.start + FENCE.len() + offset;
        FormatError::new(self.file, &self.text, Mistake::new(place, cause, fix))
    }

    /// The text with empty lines for its settings, so that the others keep their numbers.
    pub(super) fn without_settings(mut self) -> String {
        let line_ends: String = self.text[self.head.clone()].matches('\n').collect();
        self.text.replace_range(self.head, &line_ends);
        self.text
    }
}
