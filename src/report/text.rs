//! Explanations and the catalogue of faults, as terminal text.

use crate::problem::{Explanation, Problem};
use crate::text::escape;

const WIDTH: usize = 80;

pub(crate) fn explanation(explanation: &Explanation) -> String {
    let steps = explanation.steps.iter().map(|step| wrap("  ", &escape(step)));
    format!("{}\n{}", escape(&explanation.title), steps.collect::<String>())
}

pub(crate) fn faults<P: Problem>() -> String {
    let width = P::FAULTS.iter().map(|fault| fault.name.len()).max().unwrap_or_default();
    let rows = P::FAULTS.iter().map(|fault| {
        format!("  {:width$}  {:13}  {}\n", fault.name, fault.verdict, fault.description)
    });
    format!("{}\n{}", P::NAME, rows.collect::<String>())
}

/// Breaks `text` between words. The first line starts with `lead`, and the others hang below it.
pub(super) fn wrap(lead: &str, text: &str) -> String {
    let (mut wrapped, mut line) = (String::new(), lead.to_owned());
    for word in text.split_inclusive(' ') {
        if line.len() + word.trim_end().len() > WIDTH {
            wrapped += &format!("{}\n", line.trim_end());
            line = " ".repeat(lead.len() + 2);
        }
        line += word;
    }
    wrapped + &line + "\n"
}
