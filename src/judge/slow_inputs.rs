//! Learns which inputs a brute force is too slow for, so that it is not asked about their like.
//!
//! Say that it answers N = 10 at once, and runs out of time on N = 40. N is then the likely cause,
//! so it is next asked about N = 15 at most, and about half as much again after each quick answer.
//!
//! A *feature* of an input is how far a field is from zero, or the number of its values. A slow run
//! may have several features as its likely causes. An input is skipped if it is as large in all of
//! them; or in any one, while the reference has wasted more time than the search has taken.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::describe::{Id, Text};
use crate::problem::Input;

/// An answer is slow if it takes this much longer than the quickest.
const SLOW: Duration = Duration::from_millis(100);

/// Up to here a brute force may be exponential, and the steps are short.
const SMALL: u128 = 64;

/// By field. That of no field counts the input's values.
pub(super) type Features = BTreeMap<Option<Id>, u128>;

/// An input on which the reference was slow.
struct Setback {
    /// Its features that are the likely cause.
    causes: Features,
    has_answered: bool,
}

pub(super) struct SlowInputs {
    start: Instant,
    quickest: Duration,
    /// The lowest and the highest of each feature, among the quick answers.
    quick: BTreeMap<Option<Id>, (u128, u128)>,
    setbacks: Vec<Setback>,
    /// The time that slow answers took, and the time that gave no answer.
    slow: Duration,
    wasted: Duration,
}

impl Default for SlowInputs {
    fn default() -> Self {
        let (quickest, slow, wasted) = (Duration::MAX, Duration::ZERO, Duration::ZERO);
        Self {
            start: Instant::now(),
            quickest,
            quick: BTreeMap::new(),
            setbacks: Vec::new(),
            slow,
            wasted,
        }
    }
}

impl SlowInputs {
    pub(super) fn is_worth_asking(&self, features: &Features) -> bool {
        self.allows(features, self.start.elapsed())
    }

    /// Whether it would be asked about an input if time were no object.
    pub(super) fn reaches(&self, features: &Features) -> bool {
        self.allows(features, Duration::MAX)
    }

    fn allows(&self, features: &Features, elapsed: Duration) -> bool {
        !self.setbacks.iter().any(|Setback { causes, has_answered }| {
            let is_wary = !has_answered && self.wasted > elapsed;
            let is_as_far = |(name, &failed): (&Option<Id>, &u128)| {
                let quick = self.quick.get(name).copied().unwrap_or_default();
                features.get(name).is_some_and(|&it| it > next_step(quick, failed, is_wary))
            };
            if is_wary {
                causes.iter().any(is_as_far)
            } else {
                (!has_answered || self.slow > elapsed) && causes.iter().all(is_as_far)
            }
        })
    }

    /// How long a search waits for an answer that took the subject this long. Waiting in vain is
    /// what a slow reference costs, so it starts short and grows with the search.
    pub(super) fn patience(&self, subject: Duration) -> Duration {
        const LEAST: Duration = Duration::from_millis(250);
        const SLOWDOWN: u32 = 8;
        const SHARE: u32 = 20;
        self.quickest.saturating_add(SLOWDOWN * subject + LEAST.max(self.start.elapsed() / SHARE))
    }

    /// Makes room for shrinking a failure: inputs like it are worth their time, however slow.
    pub(super) fn admit(&mut self, failing: &Features) {
        self.count_as_quick(failing);
        (self.slow, self.wasted) = (Duration::ZERO, Duration::ZERO);
    }

    fn count_as_quick(&mut self, features: &Features) {
        for (&name, &feature) in features {
            let (lowest, highest) = self.quick.entry(name).or_insert((feature, feature));
            (*lowest, *highest) = (feature.min(*lowest), feature.max(*highest));
        }
    }

    pub(super) fn record(&mut self, features: &Features, time: Duration, has_answered: bool) {
        self.quickest = if has_answered { self.quickest.min(time) } else { self.quickest };
        if has_answered && time < self.quickest + SLOW {
            return self.count_as_quick(features);
        } else if time < SLOW {
            return;
        }
        *(if has_answered { &mut self.slow } else { &mut self.wasted }) += time;
        let beyond = |end: fn((u128, u128)) -> u128| {
            let mut causes = features.clone();
            causes.retain(|name, it| self.quick.get(name).is_none_or(|&quick| *it > end(quick)));
            Some(causes).filter(|causes| !causes.is_empty())
        };
        let causes = beyond(|(_, highest)| highest)
            .or_else(|| beyond(|(lowest, _)| lowest.max(SMALL)))
            .or_else(|| beyond(|(lowest, _)| lowest));
        self.setbacks.push(Setback { causes: causes.unwrap_or(features.clone()), has_answered });
    }
}

/// The furthest that is still tried, given a feature's quick range and a value that was not quick.
fn next_step((lowest, highest): (u128, u128), failed: u128, is_wary: bool) -> u128 {
    if highest < failed {
        // Few draws fall within a short step, so those alone would keep a polynomial one at toy sizes.
        let step = match highest {
            SMALL.. => highest.saturating_mul(4),
            _ if is_wary => highest + 2,
            _ => highest + (highest / 2).max(2),
        };
        return step.min(highest.midpoint(failed));
    }
    // Higher values have been quick, so the time depends on something else too, such as b - a.
    let room = failed.saturating_sub(lowest);
    lowest + if is_wary { room.isqrt().max(SMALL).min(room / 2) } else { room / 2 }
}

pub(super) fn features(input: &Input) -> Features {
    let input: &Text = input.get();
    let sites = input.sites.iter().filter(|site| site.reach.times > 0);
    let fields = sites.map(|site| (Some(site.id), site.reach.magnitude));
    fields.chain([(None, input.size as u128)]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Features {
        let numbers = text.split(' ').map(|it| it.parse().unwrap());
        (0..).map(|field| Some(Id::at(field))).zip(numbers).chain([(None, 3)]).collect()
    }

    /// For a reference that answered some inputs at once, and wasted a day on another.
    fn after(quick: &[&str], slow: &str) -> SlowInputs {
        let mut slow_inputs = SlowInputs::default();
        quick.iter().for_each(|text| slow_inputs.record(&read(text), Duration::ZERO, true));
        slow_inputs.record(&read(slow), Duration::from_secs(86_400), false);
        slow_inputs
    }

    fn asked<const N: usize>(slow_inputs: &SlowInputs, inputs: [&str; N]) -> [bool; N] {
        inputs.map(|text| slow_inputs.is_worth_asking(&read(text)))
    }

    #[test]
    fn a_feature_that_went_beyond_all_quick_answers_grows_in_short_steps() {
        let inputs = ["0 12 9", "0 13 1", "0 5 999999"];
        assert_eq!(asked(&after(&["0 10 9"], "0 40 1"), inputs), [true, false, true]);
    }

    #[test]
    fn a_feature_grows_by_half_while_little_time_is_wasted() {
        let mut slow_inputs = after(&["0 20 1"], "0 30000 1");
        let mut furthest = || {
            let inputs = (0..30_000).map(|n| (n, read(&format!("0 {n} 1"))));
            let (n, last) = inputs.take_while(|it| slow_inputs.reaches(&it.1)).last().unwrap();
            slow_inputs.record(&last, Duration::ZERO, true);
            n
        };
        assert_eq!([(); 5].map(|()| furthest()), [30, 45, 67, 268, 1072]);
    }

    #[test]
    fn inputs_below_a_failing_one_are_asked_about() {
        let mut slow_inputs = after(&["0 10 1"], "0 9000 1");
        assert!(!slow_inputs.is_worth_asking(&read("0 699 1")));
        slow_inputs.admit(&read("0 700 1"));
        assert!(slow_inputs.is_worth_asking(&read("0 699 1")));
    }

    #[test]
    fn a_reference_that_is_slow_in_a_difference_is_still_asked_about_small_inputs() {
        let quick = ["0 0 1", "9000000000000 9000000000000 9000000000000"];
        let inputs = ["7 900 20", "50 60 999999", "0 7000000000 1"];
        assert_eq!(asked(&after(&quick, "3 8000000000000 5"), inputs), [true, true, false]);
    }
}
