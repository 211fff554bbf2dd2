//! The small inputs at the bounds, with which a description is tried out and a search begins.

use super::draw::{Profile, Sizes, Style};
use super::{Description, Reason, Stop, Text};
use crate::problem::Choices;

/// Small inputs with every value at one of its bounds: their names, their reach and their style.
const BOUNDS: [(&str, u64, Style); 7] = [
    ("simplest", 0, Style::Simplest),
    ("smallest-lowest", 0, Style::Lowest),
    ("smallest-highest", 0, Style::Highest),
    ("tiny-simplest", 1, Style::Simplest),
    ("tiny-edges", 2, Style::Edges),
    ("small-lowest", 4, Style::Lowest),
    ("small-highest", 4, Style::Highest),
];

fn at_a_bound(size_reach: u64, style: Style) -> Profile {
    Profile { sizes: Sizes::Highest, style: Some(style), ..Profile::within(size_reach, u128::MAX) }
}

fn trial_contents() -> Choices {
    Choices::seeded(0, 0).contents()
}

impl Description<'_> {
    /// Draws a few small inputs, so that most mistakes show before any search. A condition is a
    /// mistake only if it defeats them all, so that luck does not decide whether a file loads.
    pub(crate) fn try_out(&self) -> Result<(), Stop> {
        if self.is_easily_drawn() {
            return Ok(());
        }
        let mut rejections = Vec::new();
        for stop in self.trials().filter_map(Result::err) {
            match stop.reason() {
                Reason::Rejected(_) => rejections.push(stop),
                Reason::Costly => break,
                _ => return Err(stop),
            }
        }
        if rejections.len() == BOUNDS.len() { Err(rejections.remove(0)) } else { Ok(()) }
    }

    /// Whether hasty trials give an input and show no mistake, so that patient ones are not needed.
    pub(crate) fn is_easily_drawn(&self) -> bool {
        let stops: Vec<Stop> = self.hasty().trials().filter_map(Result::err).collect();
        let is_harmless = |it: &Stop| matches!(it.reason(), Reason::Rejected(_) | Reason::Costly);
        stops.len() < BOUNDS.len() && stops.iter().all(is_harmless)
    }

    fn trials(self) -> impl Iterator<Item = Result<Text, Stop>> {
        let (cheap, mut contents) = (self.cheap(), trial_contents());
        let profiles = BOUNDS.into_iter().map(|(_, reach, style)| at_a_bound(reach, style));
        profiles.map(move |profile| cheap.draw_as(profile, &mut contents))
    }

    /// Too few large inputs can be drawn at once to tell an impossible line from an unlikely one.
    /// It is impossible if it also stops thousands of miniatures.
    pub(super) fn is_hopeless(&self, rejection: &Stop) -> bool {
        let miniatures = Self { miniature: Some(rejection.place()), ..self.cheap() };
        let is_the_same = |it: Stop| it.is_rejection() && it.place() == rejection.place();
        rejection.is_rejection()
            && self.miniature.is_none()
            && miniatures.plainest().is_err_and(is_the_same)
    }

    fn plainest(&self) -> Result<Text, Stop> {
        self.draw_as(at_a_bound(0, Style::Simplest), &mut trial_contents())
    }

    pub(super) fn at_the_bounds(
        &self,
        contents: &mut Choices,
    ) -> Result<Vec<(&'static str, Text)>, Stop> {
        let draw = |(name, reach, style)| {
            Ok((name, self.or_the_plainest(self.draw_as(at_a_bound(reach, style), contents))?))
        };
        BOUNDS.into_iter().map(draw).collect()
    }

    /// What was `drawn`, or else an input of [`try_out`](Self::try_out), so that no search runs dry.
    pub(super) fn or_the_plainest(&self, drawn: Result<Text, Stop>) -> Result<Text, Stop> {
        match drawn {
            Err(stop) if stop.is_rejection() => {
                let mut trials = self.hasty().trials().chain(self.trials());
                trials.find_map(Result::ok).or_else(|| self.plainest().ok()).ok_or(stop)
            }
            drawn => drawn,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Format;

    /// Whether the miniatures give up on the `condition`, after a large `start`.
    fn is_hopeless(start: &str, condition: &str) -> bool {
        let text = format!("{start}\n1 <= x <= 9\nrequire {condition}");
        let stop = Stop::new(text.len() - condition.len(), Reason::Rejected(String::new()));
        Format::parse("a.format", text.as_bytes()).unwrap().task().is_hopeless(&stop)
    }

    #[test]
    fn no_sum_count_or_rule_hides_an_impossible_line() {
        for start in [
            "1 <= A[30000] <= 9\nlet s = sum(A)\nrequire s == 150000",
            "repeat 30000:\n 1 <= a <= 9\n sum a == 150000",
            "S = [ab]{30000}\nrequire count(S, \"a\") == 900",
            "repeat 29999:\n 1 <= u, v <= 30000\n tree u, v",
        ] {
            assert!(is_hopeless(start, "x > x") && !is_hopeless(start, "x > 8"), "{start}");
        }
    }

    #[test]
    fn a_miniature_says_nothing_of_what_was_cut_off() {
        let start = "A[i-1] < A[30000] <= A[i-1] + 9\nS = [ab]{30000}\nlet s = sum(A)";
        assert!(is_hopeless(start, "A[20] > 180"));
        for total in ["A[21]", "max(A)", "s", "len(A)", "len(S)", "count(S, \"ab\")"] {
            assert!(!is_hopeless(start, &format!("{total} > 180")), "{total}");
        }
    }
}
