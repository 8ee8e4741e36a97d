//! Background work with no threads. Errands go to web workers; the rest is done a little in each frame.

use std::{
    any::type_name,
    cell::{Cell, RefCell},
    collections::VecDeque,
    task::Poll,
    time::Duration,
};

use serde::Serialize;

use super::{host, page::wake};
use crate::platform::{
    clock::Stopwatch,
    tasks::{Errand, Replies, Waker},
};

/// Whether work other than errands takes its time from the window's frames.
pub const IN_THE_FRAME: bool = true;
const A_FRAMES_SHARE: Duration = Duration::from_millis(10);

/// Lets work go on until it has had its share of a frame, and then asks for another.
#[derive(Default)]
struct Ration(Cell<Option<Stopwatch>>);

impl Ration {
    fn allows(&self) -> bool {
        let began = self.0.take().unwrap_or_else(Stopwatch::start);
        self.0.set(Some(began).filter(|began| began.elapsed() < A_FRAMES_SHARE));
        wake();
        self.0.get().is_some()
    }
}

type Poller<T> = Box<dyn FnMut() -> Poll<Option<T>> + Send>;

/// Items that are made ahead in the background. Dropping it stops the work.
pub struct Stream<T>(RefCell<Option<Poller<T>>>);

/// An errand's web worker.
struct Running(u32);

impl Drop for Running {
    fn drop(&mut self) {
        host::stop(self.0);
    }
}

pub(super) fn encoded(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("plain data always encodes")
}

impl<T: Send + 'static> Stream<T> {
    pub(super) fn polling(poll: impl FnMut() -> Poll<Option<T>> + Send + 'static) -> Self {
        Self(RefCell::new(Some(Box::new(poll))))
    }

    pub fn spawn(_: &Waker, mut items: impl Iterator<Item = T> + Send + 'static) -> Self {
        let ration = Ration::default();
        wake();
        Self::polling(move || if ration.allows() { Poll::Ready(items.next()) } else { Poll::Pending })
    }

    /// A worker's last reply is empty.
    pub fn errand<E: Errand<Reply = T>>(_: &Waker, errand: E) -> Self
    where
        T: serde::de::DeserializeOwned,
    {
        let running = Running(host::begin(type_name::<E>(), &encoded(&errand)));
        Self::polling(move || {
            let Running(id) = &running;
            host::reply(*id).map_or(Poll::Pending, |reply| Poll::Ready(rmp_serde::from_slice(&reply).ok()))
        })
    }

    /// `Ready(None)` once it has ended or failed.
    pub fn poll(&self) -> Poll<Option<T>> {
        let mut poller = self.0.borrow_mut();
        let item = poller.as_mut().map_or(Poll::Ready(None), |poll| poll());
        poller.take_if(|_| matches!(item, Poll::Ready(None)));
        item
    }
}

struct ToThePage;

impl<T: Serialize> Replies<T> for ToThePage {
    fn send(&self, reply: T) {
        host::post(&encoded(&reply));
    }

    /// A worker that is not wanted is ended from outside.
    fn are_wanted(&self) -> bool {
        true
    }
}

/// The name by which a worker is asked for a kind of errand, and how it runs one.
pub fn server<E: Errand>() -> (&'static str, fn(&[u8])) {
    (type_name::<E>(), |bytes| rmp_serde::from_slice::<E>(bytes).expect("the page has encoded it").run(&ToThePage))
}

type Server<Request, Reply> = Box<dyn FnMut(Request) -> Option<Reply>>;

/// Serves requests one at a time, in the order that they were sent. A request need not have a reply.
pub struct Worker<Request, Reply> {
    requests: RefCell<VecDeque<Request>>,
    serve: RefCell<Server<Request, Reply>>,
    ration: Ration,
}

impl<Request, Reply> Worker<Request, Reply> {
    pub fn spawn(_: &Waker, serve: impl FnMut(Request) -> Option<Reply> + 'static) -> Self {
        Self { requests: RefCell::default(), serve: RefCell::new(Box::new(serve)), ration: Ration::default() }
    }

    pub fn send(&self, request: Request) -> bool {
        self.requests.borrow_mut().push_back(request);
        wake();
        true
    }

    pub fn reply(&self) -> Option<Reply> {
        let next = || self.requests.borrow_mut().pop_front_if(|_| self.ration.allows());
        std::iter::from_fn(next).find_map(&mut *self.serve.borrow_mut())
    }

    pub fn finish(&mut self) {
        self.requests.take().into_iter().filter_map(self.serve.get_mut()).for_each(drop);
    }
}
