//! Background work, whose results are polled for and never waited on.

use std::{sync::Arc, task::Poll};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub use super::machine::tasks::Stream;
#[cfg(feature = "viewer")]
pub use super::machine::tasks::{IN_THE_FRAME, Worker};

/// Tells a sleeping window that there is a result to poll for. The default tells nobody.
#[derive(Clone, Default)]
pub struct Waker(Option<Arc<dyn Fn() + Send + Sync>>);

impl Waker {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(wake)))
    }

    pub fn wake(&self) {
        if let Some(wake) = &self.0 {
            wake();
        }
    }
}

/// Work that is long. It is plain data, since in a browser it goes to a worker that shares no memory with the page.
pub trait Errand: Serialize + DeserializeOwned + Send + 'static {
    type Reply: Serialize + DeserializeOwned + Send + 'static;

    /// A browser gives all its workers the same.
    fn priority(&self) -> Priority {
        Priority::Usual
    }

    fn run(self, replies: &dyn Replies<Self::Reply>);
}

/// How an errand shares the processor with the window.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Priority {
    /// Somebody is waiting for it.
    Usual,
    /// It has only the time that nothing else wants.
    Idle,
}

pub trait Replies<T> {
    fn send(&self, reply: T);
    /// False once nobody is listening, and the work should stop.
    fn are_wanted(&self) -> bool;

    fn send_all(&self, replies: &mut dyn Iterator<Item = T>) {
        while self.are_wanted()
            && let Some(reply) = replies.next()
        {
            self.send(reply);
        }
    }
}

/// Work with one result.
pub struct Job<T>(pub(super) Stream<T>);

impl<T: Send + 'static> Job<T> {
    pub fn spawn(waker: &Waker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Stream::spawn(waker, std::iter::once_with(work)))
    }

    /// `Ready(None)` if it has failed, or its result has been taken.
    pub fn poll(&self) -> Poll<Option<T>> {
        self.0.poll()
    }
}

impl<T: Send + 'static> Stream<T> {
    /// The items that have come so far.
    pub fn ready(&self) -> impl Iterator<Item = T> {
        std::iter::from_fn(|| if let Poll::Ready(item) = self.poll() { item } else { None })
    }
}
