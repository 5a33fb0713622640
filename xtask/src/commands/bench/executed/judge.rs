//! Holds each executed machine access against the IR accesses that ran in the same call.

use std::collections::{BTreeSet, HashSet};

use super::super::mark::Origin;
use super::trace::{Record, Rounds, Touch};

#[derive(Default)]
pub struct Findings {
    pub accesses: usize,
    pub on_same_bytes: usize,
    pub claims: usize,
    /// One for each instruction.
    pub faults: BTreeSet<String>,
}

/// An origin, whether it wrote, and a byte.
type Touched = HashSet<(usize, bool, u64)>;

fn bytes_of(round: &[Touch<usize>]) -> impl Iterator<Item = (usize, bool, u64)> {
    round.iter().flat_map(|it| it.bytes.clone().map(move |byte| (it.by, it.writes, byte)))
}

pub fn compare(
    origins: &[Origin],
    ir: &Rounds<usize>,
    machine: &Rounds<Option<&Record>>,
) -> Findings {
    let ever: Touched = ir.iter().flat_map(|round| bytes_of(round)).collect();
    let have_run: HashSet<usize> = ever.iter().map(|touch| touch.0).collect();
    let mut findings = Findings::default();
    for (expected, executed) in ir.iter().zip(machine) {
        let now: Touched = bytes_of(expected).collect();
        for Touch { by, writes, bytes } in executed {
            findings.accesses += 1;
            let Some(record) = by else {
                findings.faults.insert(format!("an access of {:#x} has no tag", bytes.start));
                continue;
            };
            let marks = Vec::from_iter(record.marks.iter().filter(|&&it| origins[it].is_access));
            let stands_for = |touched: &Touched, byte| {
                marks.iter().any(|&&mark| touched.contains(&(mark, *writes, byte)))
            };
            let is_on_same_bytes = bytes.clone().any(|byte| stands_for(&ever, byte));
            findings.on_same_bytes += usize::from(is_on_same_bytes);
            findings.claims += usize::from(record.has_claim);
            // A load may be speculated, and the back end may read a little more than it needs.
            let may_be_speculated = !writes || marks.iter().any(|mark| !have_run.contains(mark));
            let is_borne_out = match writes {
                true => bytes.clone().all(|byte| stands_for(&now, byte)),
                false => bytes.clone().any(|byte| stands_for(&now, byte)),
            };
            let fault = if marks.is_empty() || !(is_on_same_bytes || may_be_speculated) {
                "has the tag of no access of its bytes"
            } else if record.has_claim && marks.iter().any(|&&it| !origins[it].is_claimed) {
                "has a claim that one of its accesses lacks"
            } else if record.has_claim && !is_borne_out {
                "has a claim, and ran where its accesses did not"
            } else {
                continue;
            };
            let (address, verb) = (record.address, if *writes { "store" } else { "load" });
            let function = record.marks.first().map_or("", |&mark| &origins[mark].function);
            findings.faults.insert(format!("the {verb} at {address:#x} in {function} {fault}"));
        }
    }
    findings
}

#[cfg(test)]
mod tests {
    use super::super::super::mark::Class;
    use super::super::trace;
    use super::*;

    #[test]
    fn a_claim_is_false_in_a_call_in_which_its_access_did_not_run() {
        let origin = Origin {
            function: "f".into(),
            class: Class::Load,
            is_access: true,
            is_claimed: true,
            subject: None,
        };
        let records = trace::records(
            r#"{"address":16,"kind":"survival","class":["load"],"value":["mark1"]}
               {"address":16,"kind":"claim","class":["load"],"value":[]}"#,
        )
        .unwrap();
        let machine = "I  08,1\n S 10000000,8\nI  10,1\n L 10000008,4\n";
        let machine = trace::of_machine(machine, &records).unwrap();
        let faults = |ir| {
            compare(std::slice::from_ref(&origin), &trace::of_ir(ir).unwrap(), &machine).faults
        };
        assert!(faults("0 1 268435456 8\n1 0 268435464 4").is_empty());
        assert_eq!(
            Vec::from_iter(faults("0 1 268435456 8")),
            ["the load at 0x10 in f has a claim, and ran where its accesses did not"]
        );
    }
}
