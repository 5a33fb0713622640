//! The file that `perf record` writes.

use std::io::Cursor;
use std::panic::{self, AssertUnwindSafe};

use anyhow::{Context, Result, ensure};
use linux_perf_data::linux_perf_event_reader::constants::PERF_CONTEXT_MAX;
use linux_perf_data::linux_perf_event_reader::{
    CpuMode, EventRecord, Mmap2FileId, RawData, SampleRecord,
};
use linux_perf_data::{Feature, PerfFileReader, PerfFileRecord};

use super::perf_bounds;
use super::samples::{Frame, Mapping, Processes, Profile, Spot};

const PIPED_HEADER_SIZE: u64 = 16;
const DAMAGED: &str = "perf's data is cut off or damaged";

fn text(bytes: RawData) -> String {
    String::from_utf8_lossy(&bytes.as_slice()).into_owned()
}

fn stack_of(sample: &SampleRecord, processes: &Processes, profile: &mut Profile) -> Vec<Frame> {
    let chain =
        sample.callchain.iter().flat_map(|chain| (0..chain.len()).filter_map(|at| chain.get(at)));
    let callers = chain.filter(|address| *address < PERF_CONTEXT_MAX).skip(1);
    let stray =
        profile.object(if sample.cpu_mode == CpuMode::Kernel { "[kernel]" } else { "[unknown]" });
    let frame = |address| {
        let (object, offset) =
            processes.find(sample.pid.unwrap_or_default(), address).unwrap_or((stray, 0));
        Frame { object: Some(object), spot: Spot::FileOffset(offset), symbol: None }
    };
    sample.ip.into_iter().chain(callers).map(frame).collect()
}

pub fn read(bytes: &[u8], profile: &mut Profile) -> Result<()> {
    ensure!(
        bytes.get(8..16) != Some(&PIPED_HEADER_SIZE.to_le_bytes()),
        "it was recorded into a pipe: record with -o FILE, or give the output of `perf script`"
    );
    perf_bounds::check(bytes).context(DAMAGED)?;
    // The crate panics on some damaged records.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| read_records(bytes, profile)));
    panic::set_hook(hook);
    outcome.ok().context(DAMAGED)?
}

fn read_records(bytes: &[u8], profile: &mut Profile) -> Result<()> {
    let PerfFileReader { mut perf_file, mut record_iter } =
        PerfFileReader::parse_file(Cursor::new(bytes)).context(DAMAGED)?;
    ensure!(
        !perf_file.features().has_feature(Feature::COMPRESSED),
        "it is compressed: record without -z, or give the output of `perf script`"
    );
    let events = Vec::from_iter(
        perf_file.event_attributes().iter().map(|it| it.name().unwrap_or_default().to_owned()),
    );
    let mut processes = Processes::default();
    while let Some(record) = record_iter.next_record(&mut perf_file).context(DAMAGED)? {
        let PerfFileRecord::EventRecord { attr_index, record } = record else { continue };
        match record.parse().context(DAMAGED)? {
            EventRecord::Sample(sample) => {
                let stack = stack_of(&sample, &processes, profile);
                profile.add(events.get(attr_index).context(DAMAGED)?, stack);
            }
            EventRecord::Mmap(it) => {
                let object = profile.object(&text(it.path));
                processes.map(
                    it.pid,
                    it.address,
                    Mapping { object, length: it.length, file_offset: it.page_offset },
                );
            }
            EventRecord::Mmap2(it) => {
                let object = profile.object(&text(it.path));
                if let Mmap2FileId::BuildId(id) = it.file_id {
                    profile.objects[object].build_id = Some(id);
                }
                processes.map(
                    it.pid,
                    it.address,
                    Mapping { object, length: it.length, file_offset: it.page_offset },
                );
            }
            EventRecord::Fork(it) => processes.fork(it.ppid, it.pid),
            EventRecord::Comm(it) if it.is_execve => processes.clear(it.pid),
            _ => {}
        }
    }
    for known in perf_file.build_ids().context(DAMAGED)?.into_values() {
        let object = profile.object(&String::from_utf8_lossy(&known.path));
        profile.objects[object].build_id = Some(known.build_id);
    }
    Ok(())
}
