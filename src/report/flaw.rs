//! The report of a fault in the means of testing.

use super::excerpt;
use crate::harness::Store;
use crate::problem::Flaw;
use crate::text::escape;

/// The cause and the input. An input that is too long to show goes to the store's folder `flaws`,
/// where no search replays it.
pub(crate) fn describe(flaw: &Flaw, store: Option<&Store>) -> String {
    let message = flaw.to_string();
    let mut text = message.lines().map(escape).collect::<Vec<_>>().join("\n  ") + "\n";
    let Some(input) = &flaw.input else { return text };
    let shown = excerpt(input);
    text += &format!("The input:\n{shown}");
    if let Some(store) = store.filter(|_| shown.contains('…')) {
        text += &match store.save_text("flaws", input) {
            Ok(path) => format!("Saved: {}\n", escape(&path.to_string_lossy())),
            Err(error) => format!("Not saved: {}\n", escape(&error.to_string())),
        };
    }
    text
}
