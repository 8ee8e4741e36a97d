//! Background work on threads.

use std::{
    sync::{
        Arc, Weak,
        mpsc::{Receiver, Sender, TryRecvError, channel},
    },
    task::Poll,
    thread::{self, JoinHandle},
};

use thread_priority::ThreadPriority;

use crate::platform::tasks::{Errand, Priority, Replies, Waker};

/// Whether work other than errands takes its time from the window's frames.
pub const IN_THE_FRAME: bool = false;

/// Items that are made ahead in the background. Dropping it stops the work.
pub struct Stream<T> {
    items: Receiver<T>,
    _listening: Arc<()>,
}

struct Outlet<T>(Sender<T>, Waker, Weak<()>);

impl<T> Replies<T> for Outlet<T> {
    fn send(&self, reply: T) {
        self.0.send(reply).ok();
        self.1.wake();
    }

    fn are_wanted(&self) -> bool {
        self.2.strong_count() > 0
    }
}

impl<T: Send + 'static> Stream<T> {
    fn of(waker: &Waker, work: impl FnOnce(&Outlet<T>) + Send + 'static) -> Self {
        let ((sender, items), listening) = (channel(), Arc::new(()));
        let outlet = Outlet(sender, waker.clone(), Arc::downgrade(&listening));
        thread::spawn(move || work(&outlet));
        Self { items, _listening: listening }
    }

    pub fn spawn(waker: &Waker, mut items: impl Iterator<Item = T> + Send + 'static) -> Self {
        Self::of(waker, move |outlet| outlet.send_all(&mut items))
    }

    pub fn errand(waker: &Waker, errand: impl Errand<Reply = T>) -> Self {
        Self::of(waker, move |outlet| {
            if errand.priority() == Priority::Idle {
                // Where that is refused, the work is only less polite.
                ThreadPriority::Min.set_for_current().ok();
            }
            errand.run(outlet);
        })
    }

    /// `Ready(None)` once it has ended or failed.
    pub fn poll(&self) -> Poll<Option<T>> {
        match self.items.try_recv() {
            Err(TryRecvError::Empty) => Poll::Pending,
            item => Poll::Ready(item.ok()),
        }
    }
}

/// Serves requests one at a time, in the order that they were sent. A request need not have a reply.
pub struct Worker<Request, Reply> {
    /// Nothing once it has been finished.
    running: Option<(Sender<Request>, JoinHandle<()>)>,
    replies: Receiver<Reply>,
}

impl<Request: Send + 'static, Reply: Send + 'static> Worker<Request, Reply> {
    pub fn spawn(waker: &Waker, serve: impl FnMut(Request) -> Option<Reply> + Send + 'static) -> Self {
        let ((requests, queue), (sender, replies), waker) = (channel(), channel(), waker.clone());
        let thread = thread::spawn(move || {
            for reply in queue.into_iter().filter_map(serve) {
                sender.send(reply).ok();
                waker.wake();
            }
        });
        Self { running: Some((requests, thread)), replies }
    }

    /// False if it has stopped, and so will never reply.
    pub fn send(&self, request: Request) -> bool {
        self.running.as_ref().is_some_and(|(requests, _)| requests.send(request).is_ok())
    }

    pub fn reply(&self) -> Option<Reply> {
        self.replies.try_recv().ok()
    }

    /// Waits for every request to be served, for work that must not be cut short when the program ends.
    pub fn finish(&mut self) {
        if let Some((requests, thread)) = self.running.take() {
            drop(requests);
            thread.join().ok();
        }
    }
}
