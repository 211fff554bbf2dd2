//! A build that reports which of its own lines it went through. `trace.c` is the runtime of a compiled
//! one, and `trace.py` rewrites a script.

use std::hash::{BuildHasher, BuildHasherDefault};
use std::time::Duration;

use fnv::{FnvHashMap, FnvHasher};

use super::forks::Script;
use super::{Allowance, BuildError, Built, Call, Flavor, Manner, Run, Runner};

pub(super) const RUNTIME: &str = include_str!("trace.c");
const REWRITER: &str = include_str!("trace.py");

/// What the runtime writes last, and its bit for a comparison that came out unequal.
const MARK: u64 = 0x6465_636b_6368_6b21;
const UNEQUAL: u64 = 1;

/// The top bits of a place tell the cases of a `switch` apart.
const ADDRESS: u64 = (1 << 56) - 1;

const TOOL: Allowance =
    Allowance { time: Duration::from_secs(30), memory: None, output: 256 << 20 };

pub(crate) struct Tracer {
    pub(crate) built: Built,
    /// The calls of the runtime that lie in the source itself, by their return addresses.
    calls: FnvHashMap<u64, Place>,
}

#[derive(Clone, Copy)]
struct Place {
    line: u32,
    is_a_block: bool,
}

/// What one run did in the source's own code.
#[derive(Default)]
pub(crate) struct Trace {
    /// Whether it is of the whole run, and not just of the start of a long one.
    pub(crate) is_whole: bool,
    pub(crate) lines: Vec<u32>,
    /// One for each block with the scale of its count, and each comparison with the scale of its gap.
    pub(crate) signals: Vec<u64>,
    pub(crate) comparisons: Vec<[i64; 2]>,
}

impl Tracer {
    /// The traced build of a program, if its source is known and in a language that has one.
    pub(crate) fn of(runner: &Runner<'_>, plain: &Built) -> Option<Result<Self, BuildError>> {
        if plain.script.is_some() {
            return Some(Self::of_a_script(runner, plain));
        }
        Some(plain.again(runner, Flavor::Traced)?.and_then(|it| Self::of_a_binary(runner, it)))
    }

    fn of_a_script(runner: &Runner<'_>, plain: &Built) -> Result<Self, BuildError> {
        let (source, flags) = plain.arguments.split_last().ok_or(BuildError::HasNoLines)?;
        let script = runner.folder()?.join("traced.py").into_os_string();
        let arguments = vec!["-c".into(), REWRITER.into(), source.clone(), script.clone()];
        let run = use_tool(runner, &Built::new(&plain.program, arguments), "")?;
        if !run.succeeded() {
            return Err(BuildError::CannotRewrite);
        }
        let call = |row: &str| {
            let mut numbers = row.split(' ').map(|it| it.parse().ok());
            let (place, line, kind): (u32, u32, u32) =
                (numbers.next()??, numbers.next()??, numbers.next()??);
            Some((place.into(), Place { line, is_a_block: kind == 1 }))
        };
        let calls = String::from_utf8_lossy(&run.stdout).lines().filter_map(call).collect();
        let (options, files) = (plain.options.clone(), plain.files.clone());
        // The order of a set would have a seed lead the search elsewhere each time.
        let variables = [&plain.variables[..], &[("PYTHONHASHSEED", "0".into())]].concat();
        let (script, traced) =
            (Some(Script::of_a_probe()), Built::python(&plain.program, flags, script));
        let built = Built { options, variables, files, script, ..traced };
        Ok(Self { built, calls })
    }

    /// Finds the calls by the relocations that the linker has kept, and their lines.
    fn of_a_binary(runner: &Runner<'_>, built: Built) -> Result<Self, BuildError> {
        let ask = |tool: &str, flag: &str, input: &str| {
            let tool = Built::new(tool, vec![flag.into(), built.program.clone()]);
            use_tool(runner, &tool, input)
                .map(|run| String::from_utf8_lossy(&run.stdout).into_owned())
        };
        let relocations = ask("readelf", "-rW", "")?;
        let call = |line: &str| {
            let (address, _) =
                line.split_once(' ').filter(|_| line.contains(" __sanitizer_cov_trace_"))?;
            // A call ends with the four bytes that name its target.
            Some((u64::from_str_radix(address, 16).ok()? + 4, line.contains("_trace_pc")))
        };
        let calls: Vec<(u64, bool)> = relocations.lines().filter_map(call).collect();
        let addresses: String =
            calls.iter().map(|(address, _)| format!("{:x}\n", address - 1)).collect();
        let source = built.native.as_ref().and_then(|it| it.path.file_name());
        let own = format!("{}:", source.unwrap_or_default().display());
        let located = |(&(address, is_a_block), place): (&(u64, bool), &str)| {
            let line =
                place.strip_prefix(&own)?.split(' ').next()?.parse().ok().filter(|&it| it > 0)?;
            Some((address, Place { line, is_a_block }))
        };
        let places = ask("addr2line", "-se", &addresses)?;
        let calls: FnvHashMap<u64, Place> =
            calls.iter().zip(places.lines()).filter_map(located).collect();
        if calls.is_empty() { Err(BuildError::HasNoLines) } else { Ok(Self { built, calls }) }
    }

    /// The lines on which a block starts.
    pub(crate) fn lines(&self) -> impl Iterator<Item = u32> {
        self.calls.values().filter(|call| call.is_a_block).map(|call| call.line)
    }

    /// The trace at the end of a run's standard error. A run that crashed has none.
    pub(crate) fn read(&self, stderr: &[u8]) -> Option<Trace> {
        let words: Vec<u64> =
            stderr.as_rchunks().1.iter().map(|&word| u64::from_ne_bytes(word)).collect();
        let [before @ .., count, is_whole, MARK] = &words[..] else { return None };
        let entries =
            &before[before.len().checked_sub(usize::try_from(*count).ok()?.checked_mul(4)?)?..];
        let signal = |place: u64, scale: u32| {
            BuildHasherDefault::<FnvHasher>::new().hash_one((place, scale))
        };
        let mut trace = Trace { is_whole: *is_whole == 1, ..Trace::default() };
        for &[place, count, left, right] in entries.as_chunks().0 {
            match self.calls.get(&(place & ADDRESS)) {
                Some(&Place { line, is_a_block: true }) => {
                    trace.lines.push(line);
                    // Small counts are told apart one by one, as they may be steps towards a fault.
                    trace.signals.push(signal(
                        place,
                        if count < 8 { count as u32 } else { 8 + count.ilog2() },
                    ));
                }
                Some(_) if count & UNEQUAL != 0 => {
                    let (left, right) = (left as i64, right as i64);
                    trace.signals.push(signal(place, left.abs_diff(right).max(1).ilog2()));
                    // One that has also come out equal, as in a loop, has little left to show.
                    trace.comparisons.extend((count == UNEQUAL).then_some([left, right]));
                }
                _ => {}
            }
        }
        Some(trace)
    }
}

fn use_tool(runner: &Runner<'_>, tool: &Built, input: &str) -> Result<Run, BuildError> {
    Ok(runner.run(
        Call { program: tool, arguments: &[], allowance: TOOL },
        input.as_bytes(),
        Manner::Quick,
    )?)
}
