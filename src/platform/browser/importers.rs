//! Calls from the page's first program to its second.

use serde::{Serialize, de::DeserializeOwned};

use super::{host, tasks::encoded};

pub fn ask<T: DeserializeOwned>(name: &str, work: &impl Serialize) -> Result<T, String> {
    let reply = host::run_importer(name, &encoded(work));
    reply.and_then(|reply| rmp_serde::from_slice(&reply).ok()).ok_or_else(|| {
        "the part of scodit that handles such files could not be fetched or has failed; try again".into()
    })
}

pub fn answer<W: DeserializeOwned, T: Serialize>(work: &[u8], run: fn(W) -> T) -> Vec<u8> {
    encoded(&run(rmp_serde::from_slice(work).expect("the page has encoded it")))
}
