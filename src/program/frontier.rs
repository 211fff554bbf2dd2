//! Where a brute force stops answering in time.
//!
//! Each input has *features*: how far each field is from zero, and its own size. When the reference
//! is slow on one, the features that went beyond all quick answers are the likely cause. Inputs that
//! go about as far in all of those are then not put to it.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::format::Text;

/// An answer is slow if it takes this much longer than the quickest.
const SLOW: Duration = Duration::from_millis(100);

/// The feature that counts an input's values.
const SIZE: &str = "all values";

type Features = BTreeMap<String, u128>;

/// An input on which the reference was slow.
struct Setback {
    /// Its features that are the likely cause.
    causes: Features,
    has_answered: bool,
}

pub(super) struct Frontier {
    start: Instant,
    quickest: Duration,
    /// The highest of each feature, among the quick answers.
    quick: Features,
    setbacks: Vec<Setback>,
    /// The time that slow answers took, and the time that gave no answer.
    slow: Duration,
    wasted: Duration,
}

impl Frontier {
    pub(super) fn new() -> Self {
        let (quickest, slow, wasted) = (Duration::MAX, Duration::ZERO, Duration::ZERO);
        Self {
            start: Instant::now(),
            quickest,
            quick: Features::new(),
            setbacks: Vec::new(),
            slow,
            wasted,
        }
    }

    pub(super) fn is_worth_asking(&self, input: &Text) -> bool {
        if self.setbacks.is_empty() {
            return true;
        }
        let (features, elapsed) = (features(input), self.start.elapsed());
        let is_as_far = |(name, &failed): (&String, &u128)| {
            let quick = self.quick.get(name).copied().unwrap_or(0);
            features.get(name).is_some_and(|&feature| feature > next_step(quick, failed))
        };
        !self.setbacks.iter().any(|Setback { causes, has_answered }| {
            if *has_answered {
                self.slow > elapsed && causes.iter().all(is_as_far)
            } else if self.wasted > elapsed {
                causes.iter().any(is_as_far)
            } else {
                causes.iter().all(is_as_far)
            }
        })
    }

    pub(super) fn record(&mut self, input: &Text, time: Duration, has_answered: bool) {
        let mut features = features(input);
        self.quickest = self.quickest.min(time);
        if time < SLOW || has_answered && time < self.quickest + SLOW {
            for (name, feature) in features.into_iter().filter(|_| has_answered) {
                let highest = self.quick.entry(name).or_default();
                *highest = feature.max(*highest);
            }
            return;
        }
        *(if has_answered { &mut self.slow } else { &mut self.wasted }) += time;
        let is_new = |name: &String, feature: &u128| {
            self.quick.get(name).is_none_or(|quick| feature > quick)
        };
        if features.iter().any(|(name, feature)| is_new(name, feature)) {
            features.retain(|name, feature| is_new(name, feature));
        }
        self.setbacks.push(Setback { causes: features, has_answered });
    }
}

/// The furthest that is still tried, between a feature that was quick and one that was not.
fn next_step(quick: u128, failed: u128) -> u128 {
    /// Up to here a brute force may be exponential, and the steps are short.
    const SMALL: u128 = 64;
    let step = if quick < SMALL { quick + 2 } else { quick.saturating_mul(4) };
    if quick < failed { step.min(quick.midpoint(failed)) } else { failed / 2 }
}

fn features(input: &Text) -> Features {
    let sites = input.sites.iter().filter(|site| site.reach.times > 0);
    let fields = sites.map(|site| (site.name.clone(), site.reach.magnitude));
    fields.chain([(SIZE.to_owned(), input.size as u128)]).collect()
}
