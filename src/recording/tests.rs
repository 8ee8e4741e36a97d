//! Fuzzes the reading of recordings, behind their checksums as well as before.

use std::sync::Arc;

use super::{
    chunk::{Chunk, ChunkKind},
    file::Extent,
    migrate::read,
    reel,
    whole::Recording,
};
use crate::{
    fuzz::{Dice, mangle, mangle_numbers, rounds},
    report::Narrator,
    rules::Minutes,
    umpire::{Run, complete},
};

const HEAD: &[u8] = b"SCODIT\r\n\x03\0\0\0";

fn file(chunks: &[Chunk]) -> Vec<u8> {
    let mut bytes = HEAD.to_vec();
    chunks.iter().for_each(|chunk| chunk.write(&mut bytes).unwrap());
    bytes
}

fn samples() -> impl Iterator<Item = Recording> {
    crate::fuzz::SCENARIOS.into_iter().map(|text| {
        let mut setting = read("tests/kept/1/sample.ron", text).unwrap();
        setting.scenario.lasts.0 = setting.scenario.lasts.0.min(setting.step() * 150);
        complete(Run::new(&Arc::new(setting), 1).record())
    })
}

fn tell(recording: &Recording) {
    let narrator = Narrator::from(recording);
    for event in &recording.journal.events {
        assert!(!narrator.json(&recording.journal, event).to_string().is_empty());
        narrator.weight(event);
    }
    recording.archive().checkpoint(recording.journal.until).ok();
}

#[test]
fn fuzz_a_recording_is_read_or_refused() {
    let (mut read, mut refused) = (0, 0);
    for sample in samples() {
        rounds(40, |dice: &mut Dice| {
            let mut chunks = sample.chunks.clone();
            let index = dice.index(chunks.len());
            let bytes = match dice.index(5) {
                0 => mangle(&file(&chunks), dice),
                1 => {
                    chunks.swap(index, dice.index(sample.chunks.len()));
                    file(&chunks)
                }
                way => {
                    let plain = zstd::decode_all(&*chunks[index].packed).unwrap();
                    let plain = if way == 2 { mangle(&plain, dice) } else { mangle_numbers(&plain, dice) };
                    chunks[index].packed = zstd::bulk::compress(&plain, 1).unwrap().into();
                    file(&chunks)
                }
            };
            let recording = Recording::decode(&bytes, "fuzzed", Extent::Whole);
            *if matches!(recording, Ok((_, None))) { &mut read } else { &mut refused } += 1;
            recording.iter().for_each(|(recording, _)| tell(recording));
        });
    }
    assert!(read > 10 && refused > 10, "{read} read, {refused} refused");
}

#[test]
fn a_recording_that_is_cut_short_plays_up_to_the_cut() {
    let whole = samples().next().unwrap();
    let (bytes, mut reached) = (file(&whole.chunks), Vec::new());
    for cut in (0..bytes.len()).step_by(bytes.len() / 40) {
        if let Ok((part, flaw)) = Recording::decode(&bytes[..cut], "cut", Extent::Whole) {
            assert!(flaw.unwrap().contains(&format!("cut short at byte {cut}")));
            assert!(whole.journal.events.starts_with(&part.journal.events));
            reached.push(part.journal.until);
        }
    }
    assert!(
        reached.is_sorted() && reached[0] == Minutes::ZERO && reached.last() == Some(&whole.journal.until),
        "{reached:?}"
    );
}

#[test]
fn a_recording_that_would_unpack_past_the_limit_is_refused_unopened() {
    let header = samples().next().unwrap().chunks.remove(0);
    let zeros = Chunk::of_bytes(ChunkKind::Reel, Minutes::ZERO, &vec![0; 16 << 20]);
    let refusal =
        Recording::decode(&file(&[vec![header], vec![zeros; 300]].concat()), "bomb", Extent::Whole).err().unwrap();
    assert!(refusal.to_string().contains("limit of 4 GB"), "{refusal}");
}

#[test]
fn a_recording_that_could_not_be_opened_is_not_saved() {
    let (mut recording, folder) = (samples().next().unwrap(), tempfile::tempdir().unwrap());
    recording.chunks.push(Chunk::of_bytes(ChunkKind::Core, Minutes::ZERO, &vec![0; 257 << 20]));
    let refusal = recording.save(&folder.path().join("large.scodit")).unwrap_err();
    assert!(refusal.to_string().contains("limit of 256 MB"), "{refusal}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_reel_comes_back_from_its_tables_as_it_went_in() {
    for text in crate::fuzz::SCENARIOS {
        let setting = Arc::new(read("tests/kept/1/sample.ron", text).unwrap());
        let (_, mut recorder) = Run::new(&setting, 1).record();
        for stretch in std::iter::from_fn(|| recorder.stretch()).take(6) {
            let unpacked = reel::unpack(&reel::pack(stretch.checkpoint.minute(), &stretch.reel)).unwrap();
            assert!(!unpacked.frames.is_empty() && unpacked == stretch.reel);
        }
    }
}

#[test]
fn a_file_with_fewer_checkpoints_branches_as_the_game_did_and_is_read_only_as_far_as_is_asked() {
    let setting = Arc::new(super::migrate::load("heinburg-1806").unwrap());
    let (fought, folder) = (complete(Run::new(&setting, 2).record()), tempfile::tempdir().unwrap());
    let (path, late) = (folder.path().join("game"), fought.end() - Minutes::new(200));
    fought.save(&path).unwrap();
    let saved = Recording::open(&path).unwrap();
    let cores = |game: &Recording| game.chunks.iter().filter(|chunk| chunk.kind == ChunkKind::Core).count();
    assert!((2..cores(&fought)).contains(&cores(&saved)));

    let (archive, mut again) = (saved.archive(), saved.clone());
    let (checkpoint, recorder) = crate::umpire::Moment::of(&archive, late).unwrap().branch();
    again.cut(checkpoint);
    assert_eq!(complete((again, recorder)).outcome, fought.outcome);

    let early = Recording::open_part(&path, Extent::EventsUntil(Minutes::DAY)).unwrap();
    assert_eq!(early.journal.events_until(Minutes::DAY), fought.journal.events_until(Minutes::DAY));
    assert!(early.journal.until < late && early.end() == fought.end());
    early.save(&path).unwrap();
    assert_eq!(Recording::open(&path).unwrap().journal.events, fought.journal.events);
}
