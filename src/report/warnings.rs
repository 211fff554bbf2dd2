//! A headline with its warnings.

use super::text::wrap;
use crate::harness::Warning;
use crate::text::{escape, excerpt, plural};

/// The headline, which counts the warnings, and then each of them.
pub(crate) fn below(headline: &str, warnings: &[Warning]) -> String {
    let mut text = escape(headline);
    if !warnings.is_empty() {
        text += &format!("; {}", plural(warnings.len() as u64, "warning"));
    }
    text.push('\n');
    for Warning { message, input, .. } in warnings {
        text += &wrap("  ", &escape(&format!("Warning: {message}")));
        let input = input.as_deref().map(excerpt).unwrap_or_default();
        text.extend(input.lines().map(|line| format!("    {line}\n")));
    }
    text
}
