//! The parts of the search that learns, and how they share its time.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arm {
    Plan,
    Mutants,
    /// Mutants of inputs with a rare kind of answer, and larger inputs that may have it too.
    Rare,
    RareGrowth,
    /// The two sides of a step in the answer.
    Steps,
    /// Each trick, at a size that a reference can judge.
    Tricks,
    /// Inputs that did something new, with their answers compared and under the sanitizers.
    SecondLook,
    LargeSecondLook,
    Level(usize),
    /// Recipes that a validator may take, and what is grown from the inputs that it has taken.
    Screening,
    Growth,
}

/// Each arm with its share of the time.
const ARMS: [(Arm, f64); 13] = [
    (Arm::Plan, 20.0),
    (Arm::Mutants, 24.0),
    (Arm::Rare, 24.0),
    (Arm::RareGrowth, 6.0),
    (Arm::Steps, 16.0),
    (Arm::Tricks, 5.0),
    (Arm::SecondLook, 8.0),
    (Arm::LargeSecondLook, 3.0),
    (Arm::Level(0), 18.0),
    (Arm::Level(1), 10.0),
    (Arm::Level(2), 18.0),
    (Arm::Screening, 10.0),
    (Arm::Growth, 60.0),
];

/// The seconds that an arm has had, or its steps where no clock steers.
#[derive(Clone, Copy, Default)]
struct Account {
    spent: f64,
    /// The part of that which the reference took.
    waited: f64,
    done: u32,
    under_way: u32,
}

#[derive(Default)]
pub(super) struct Ledger([Account; ARMS.len()]);

impl Arm {
    pub(super) fn at(index: usize) -> Self {
        ARMS[index].0
    }

    pub(super) fn index(self) -> usize {
        ARMS.iter().position(|it| it.0 == self).expect("each arm has a share")
    }
}

impl Ledger {
    /// The arms, from the one that has had the least of its share. A `factor` scales that, and is
    /// none for one with no work.
    pub(super) fn by_need(&self, factor: impl Fn(Arm) -> Option<f64>) -> Vec<Arm> {
        let load = |(&(arm, share), account): (&(Arm, f64), &Account)| {
            let Account { spent, done, under_way, .. } = *account;
            let each = if done == 0 { 1.0 } else { spent / f64::from(done) };
            Some((arm, (spent + each * f64::from(under_way)) / (share * factor(arm)?)))
        };
        let mut loads = Vec::from_iter(ARMS.iter().zip(&self.0).filter_map(load));
        loads.sort_by(|a, b| a.1.total_cmp(&b.1));
        loads.into_iter().map(|it| it.0).collect()
    }

    pub(super) fn begin(&mut self, arm: Arm) {
        self.0[arm.index()].under_way += 1;
    }

    pub(super) fn end(&mut self, arm: Arm, spent: f64, waited: f64) {
        let account = &mut self.0[arm.index()];
        (account.spent, account.waited) = (account.spent + spent, account.waited + waited);
        (account.done, account.under_way) = (account.done + 1, account.under_way - 1);
    }

    /// Whether a slow reference has had more than half of an arm's time, and is now spared.
    pub(super) fn is_sparing(&self, arm: Arm) -> bool {
        let account = self.0[arm.index()];
        2.0 * account.waited > account.spent
    }
}
