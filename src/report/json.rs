//! Results as JSON: one object to a line. Fields may be added, and none is ever taken away.

use serde_json::{Map, Value, json};

use super::Finding;
use super::pass::{Enumerated, Pass};
use crate::harness::End;
use crate::problem::{Problem, Verdict};

pub(crate) fn pass(pass: &Pass<'_>) -> String {
    let Pass { problem, seed, coverage, enumerated, remarks, unfinished, .. } = pass;
    let mut object = head(problem, *seed, coverage.cases(), Verdict::Accepted, Value::Null);
    let stage = |&(stage, run, cases)| json!({ "stage": stage, "run": run, "cases": cases });
    object["unfinished"] = unfinished.iter().map(stage).collect();
    object["notes"] = json!(remarks);
    object["reached"] = counts(coverage.marks());
    object["oracles"] = counts(coverage.oracles());
    object["classes"] = counts(coverage.classes());
    if let Some(Enumerated { comparisons, covered, not_covered }) = enumerated {
        object["exhaustive"] =
            json!({ "comparisons": comparisons, "covered": covered, "not_covered": not_covered });
    }
    format!("{object}\n")
}

pub(crate) fn failure(seed: u64, cases: u64, finding: &Finding) -> String {
    let failure = &finding.difference.failure;
    let counterexample = json!({
        "input": finding.input,
        "expected": failure.expected,
        "actual": failure.actual,
        "path": finding.path().map(|path| path.to_string_lossy()),
        "notes": failure.notes,
        "flaky": matches!(finding.end, End::Flaky),
        "fully_shrunk": matches!(finding.end, End::Finished),
        "shrink_runs": finding.runs,
        "reproduce": finding.command,
        "resume": finding.resumption,
        "culprit": finding.culprit,
        "doubtful": failure.is_doubtful,
    });
    format!("{}\n", head(&finding.problem, seed, cases, failure.verdict, counterexample))
}

pub(crate) fn faults<P: Problem>() -> String {
    let objects = P::FAULTS.iter().map(|fault| {
        let (name, description, verdict) =
            (fault.name, fault.description, fault.verdict.to_string());
        json!({ "problem": P::NAME, "name": name, "description": description, "verdict": verdict })
    });
    objects.map(|object| format!("{object}\n")).collect()
}

fn head(problem: &str, seed: u64, cases: u64, verdict: Verdict, counterexample: Value) -> Value {
    json!({
        "problem": problem,
        "seed": seed,
        "cases": cases,
        "verdict": verdict.to_string(),
        "counterexample": counterexample,
    })
}

fn counts<'a>(counts: impl Iterator<Item = (&'a str, u64)>) -> Value {
    counts.map(|(name, count)| (name.to_owned(), count.into())).collect::<Map<_, _>>().into()
}
