//! One piece of work spread over the cores.

use rayon::{
    ThreadPoolBuilder,
    iter::{IntoParallelIterator, ParallelBridge, ParallelIterator},
};

pub fn cores() -> usize {
    rayon::current_num_threads()
}

/// On so many threads, or on every core. The results come in no particular order.
///
/// An item is drawn only when a thread is free for it, so they may differ much in length, and `items` may end early.
pub fn filter_map<T: Send, R: Send>(
    threads: Option<usize>,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Option<R> + Sync,
) -> Result<Vec<R>, String> {
    let (builder, work) = (ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)), &work);
    let pool = builder.build().map_err(|error| error.to_string())?;
    Ok(pool.install(move || items.par_bridge().filter_map(work).collect()))
}

/// On every core, and in order.
pub fn map<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    items.into_par_iter().map(work).collect()
}
