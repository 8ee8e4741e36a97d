//! The long work that the window sends away: fighting a game, and writing it up.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Moment, Run};
use crate::{
    journal::Intervention,
    platform::tasks::{Errand, Replies},
    recording::{Archive, Instalment, Recording},
    report::{chronicle::chronicle, film},
    rules::Minutes,
};

#[derive(Serialize, Deserialize)]
pub enum Fight {
    /// A game that has only its opening on record, with what is to be done in it.
    FromTheStart(Archive, Vec<(Minutes, Intervention)>),
    Branch(Archive, Minutes, Intervention),
}

#[derive(Serialize, Deserialize)]
pub enum Fought {
    /// The checkpoint that a branch leaves from, and the record from there to just after the intervention.
    Branched(Result<(Minutes, Vec<Instalment>), String>),
    Next(Box<Instalment>),
}

impl Errand for Fight {
    type Reply = Fought;

    fn run(self, replies: &dyn Replies<Fought>) {
        let recorder = match self {
            Self::FromTheStart(archive, script) => {
                Run { script: script.into(), ..Run::new(&archive.setting, archive.seed) }.record().1
            }
            Self::Branch(archive, time, intervention) => {
                let moment = Moment::of(&archive, time)
                    .and_then(|moment| moment.intervene(&[intervention]).map_err(|(_, cause)| cause));
                let (checkpoint, mut recorder) = match moment {
                    Ok(moment) => moment.branch(),
                    Err(cause) => return replies.send(Fought::Branched(Err(cause))),
                };
                replies.send(Fought::Branched(Ok((checkpoint, recorder.past(time)))));
                recorder
            }
        };
        replies.send_all(&mut recorder.map(|instalment| Fought::Next(Box::new(instalment))));
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Account {
    Chronicle,
    Film,
}

#[derive(Serialize, Deserialize)]
pub struct WriteUp(pub Recording, pub Account, pub PathBuf);

#[derive(Serialize, Deserialize)]
pub enum Written {
    Share(f32),
    /// With any warning.
    Saved(PathBuf, Option<String>),
    Refused(String),
}

impl Errand for WriteUp {
    type Reply = Written;

    fn run(self, replies: &dyn Replies<Written>) {
        let Self(recording, account, path) = self;
        let saved = match account {
            Account::Chronicle => chronicle(&recording).save(&path).map(|()| None),
            Account::Film => film::save(&recording, &path, film::USUAL_LENGTH, |done, all| {
                replies.send(Written::Share(done as f32 / all as f32));
                replies.are_wanted()
            }),
        };
        replies.send(
            saved.map_or_else(|refusal| Written::Refused(refusal.to_string()), |warning| Written::Saved(path, warning)),
        );
    }
}
