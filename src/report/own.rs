//! The report on a problem's own solvers, which says who is to blame.

use super::Finding;
use crate::harness::blame::{Blame, FAST, Miss, answer_of, blame};
use crate::harness::isolate::Stuck;
use crate::harness::property::Property;
use crate::harness::{Budget, End, Failure, Found, Observer, Reduced, Store, reduce};
use crate::problem::{Problem, Typed, Verdict};

/// Shrinks and saves a failure of one of the problem's properties.
pub(crate) fn pursue<P: Problem>(
    property: &Property<P>,
    found: Found<P::Input>,
    (budget, observer): (Budget, &dyn Observer),
    store: Option<&Store>,
) -> Finding {
    let tester = |input: &P::Input| property.test(input);
    let mut reduced = reduce(&Typed::<P>::new(), &tester, found, budget, observer);
    let Found { input, failure } = &mut reduced.best;
    let mut columns = None;
    let (culprit, headline) = match (blame::<P>(input), property.law) {
        (Blame::Solver { name, because }, law) => {
            set_beside_a_sound_answer::<P>(name, input, failure);
            failure.notes.insert(0, format!("`{name}` is to blame: {because}."));
            failure.notes.extend(law.map(|law| format!("It breaks the law \"{law}\".")));
            (Some(name), format!(" from `{name}`"))
        }
        (Blame::Undecided { .. }, Some(law)) => {
            (None, format!(": the law \"{law}\" does not hold"))
        }
        (Blame::Undecided { reference }, None) => {
            columns = Some([reference, FAST]);
            failure.notes.insert(0, "No known answer says which of the two is wrong.".to_owned());
            (None, format!(": `{FAST}` and `{reference}` disagree"))
        }
    };
    // A diagnosis takes the reference's word, and so speaks against `fast` alone.
    let mut finding = Finding::new(&Typed::<P>::new(), reduced, store, culprit == Some(FAST));
    finding.difference.columns = columns.unwrap_or(finding.difference.columns);
    Finding { context: headline, culprit, ..finding }
}

/// Has the failure show the culprit's output as the actual one, and the other side's as expected.
fn set_beside_a_sound_answer<P: Problem>(culprit: &str, input: &P::Input, failure: &mut Failure) {
    let other = if culprit == FAST { P::oracle(input) } else { FAST };
    match (answer_of::<P>(other, input), answer_of::<P>(culprit, input)) {
        (Some(Ok(expected)), Some(Ok(actual))) if expected != actual => {
            *failure = Failure::new(Verdict::WrongAnswer, expected, actual);
        }
        (Some(Ok(expected)), Some(Err(message))) => {
            *failure = crate::harness::solvers::panicked(expected, &message);
        }
        _ => {}
    }
}

/// Reports a missed known answer. It is shrunk if the solvers disagree on it too.
pub(crate) fn missed<P: Problem>(
    Miss { solver, mut found }: Miss<P>,
    shrinking: (Budget, &dyn Observer),
    store: Option<&Store>,
) -> Finding {
    let mut properties = Property::<P>::of_solvers();
    let broken = properties.find_map(|it| Some((it.test(&found.input).ok()??, it)));
    if let Some((failure, property)) = broken {
        return pursue(&property, Found { failure, ..found }, shrinking, store);
    }
    let note = "This is a known answer, and the solvers agree against it. Look at what they share, \
        such as reading and printing, or at the known answer itself.";
    found.failure.notes.push(note.to_owned());
    let reduced = Reduced::new(found, 0, End::Finished);
    let finding = Finding::new(&Typed::<P>::new(), reduced, store, false);
    Finding { context: format!(" from `{solver}`"), culprit: Some(solver), ..finding }
}

/// Reports an input on which a worker died or stalled.
pub(crate) fn stuck<P: Problem>(
    Stuck { solver, reduced }: Stuck<P>,
    store: Option<&Store>,
) -> Finding {
    let context =
        solver.map_or(" in a solver or a law".to_owned(), |name| format!(" from `{name}`"));
    Finding { context, culprit: solver, ..Finding::new(&Typed::<P>::new(), reduced, store, false) }
}
