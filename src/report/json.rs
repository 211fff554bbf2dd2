//! Results as JSON: one object to a line. Fields may be added, and none is ever taken away.

use serde_json::{Map, Value, json};

use crate::campaign::{Enumerated, Finding, Lack, Pass, Timing};
use crate::harness::blame::Blame;
use crate::harness::{End, Topic, Unfinished, Warning, Worst};
use crate::problem::Problem;

pub(crate) fn pass(pass: &Pass) -> String {
    let Pass { problem, seed, coverage, enumerated, unfinished, .. } = pass;
    let mut object = head(problem, *seed, coverage.cases(), pass.verdict(), Value::Null);
    let reason = |lack: &Lack| json!({ "kind": lack.kind(), "message": lack.message() });
    object["reasons"] = pass.lacks.iter().map(reason).collect();
    let stage =
        |&Unfinished { stage, run, cases }| json!({ "stage": stage, "run": run, "cases": cases });
    object["unfinished"] = unfinished.iter().map(stage).collect();
    object["notes"] = json!(pass.notes());
    object["warnings"] = warnings(&pass.warnings);
    let worst = |worst: &Option<Worst>| {
        worst.as_ref().map(|it| json!({ "used": it.used, "limit": it.limit, "input": it.input }))
    };
    object["worst"] =
        json!({ "time": worst(&pass.review.worst[0]), "memory": worst(&pass.review.worst[1]) });
    object["unreached_lines"] = json!(
        pass.review.unreached.as_ref().map(|it| Vec::from_iter(it.iter().map(|line| line.0)))
    );
    object["compared"] = json!(pass.compared);
    object["rejected"] = json!(pass.review.rejected.unwrap_or(0));
    object["reached"] = counts(coverage.marks());
    object["oracles"] = counts(coverage.oracles());
    object["classes"] = counts(coverage.classes());
    if let Some(Enumerated { comparisons, covered, not_covered }) = enumerated {
        object["exhaustive"] =
            json!({ "comparisons": comparisons, "covered": covered, "not_covered": not_covered });
    }
    format!("{object}\n")
}

pub(crate) fn failure(finding: &Finding) -> String {
    let failure = &finding.failure;
    let (seed, cases) = finding.origin.map_or((0, 0), |it| (it.seed, it.cases));
    let culprit = if let Blame::Solver { name, .. } = finding.blame { Some(name) } else { None };
    let timing = |it: &Timing| json!({ "sizes": it.sizes, "bytes": it.bytes, "seconds": it.time.as_secs_f64() });
    let counterexample = json!({
        "input": finding.input(),
        "hidden": finding.input.hidden(),
        "expected": failure.expected,
        "actual": failure.actual,
        "path": finding.path().map(|path| path.to_string_lossy()),
        "notes": finding.notes(),
        "flaky": matches!(finding.end, End::Flaky),
        "fully_shrunk": matches!(finding.end, End::Finished),
        "shrink_runs": finding.runs,
        "reproduce": finding.command,
        "resume": finding.resumption,
        "line": failure.line,
        "culprit": culprit,
        "doubtful": failure.is_doubtful,
        "description": finding.kind,
        "growth": Vec::from_iter(finding.growth.iter().map(timing)),
        "transcript": failure.transcript.as_ref().map(|talk| talk.to_string()),
    });
    let mut object =
        head(&finding.problem, seed, cases, &failure.verdict.to_string(), counterexample);
    object["reasons"] = json!([]);
    object["warnings"] = warnings(&finding.warnings);
    format!("{object}\n")
}

pub(crate) fn faults<P: Problem>() -> String {
    let objects = P::FAULTS.iter().map(|fault| {
        let (name, description, verdict) =
            (fault.name, fault.description, fault.verdict.to_string());
        json!({ "problem": P::NAME, "name": name, "description": description, "verdict": verdict })
    });
    objects.map(|object| format!("{object}\n")).collect()
}

fn head(problem: &str, seed: u64, cases: u64, verdict: &str, counterexample: Value) -> Value {
    json!({
        "problem": problem,
        "seed": seed,
        "cases": cases,
        "verdict": verdict,
        "counterexample": counterexample,
    })
}

fn counts<'a>(counts: impl Iterator<Item = (&'a str, u64)>) -> Value {
    counts.map(|(name, count)| (name.to_owned(), count.into())).collect::<Map<_, _>>().into()
}

fn warnings(warnings: &[Warning]) -> Value {
    let object = |Warning { topic, message, input }: &Warning| {
        let kind = match topic {
            Topic::Build => "build",
            Topic::Description => "description",
            Topic::Reference => "reference",
            Topic::NearLimit => "near-limit",
            Topic::SameAnswer => "same-answer",
            Topic::UndefinedBehaviour => "undefined-behaviour",
        };
        json!({ "kind": kind, "message": message, "input": input })
    };
    warnings.iter().map(object).collect()
}
