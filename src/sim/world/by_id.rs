//! The components of all units, of all posts or of all officers, as flat arrays.
//!
//! Each of those kinds is spawned in order of id, all with the same components, and never despawned. So the world
//! keeps it in one table, whose rows are its ids, and the systems that run every minute need look up no entity.

use bevy_ecs::{change_detection::ContiguousMut, prelude::*, query::ContiguousQueryData};

use super::game::{SPAWNED, Spawned};

pub struct ById<'w, 's, D: ContiguousQueryData>(D::Contiguous<'w, 's>);

/// The query must match only one of the three kinds.
pub fn by_id<'w, 's, D: ContiguousQueryData>(query: &'w mut Query<'_, 's, D>) -> ById<'w, 's, D> {
    let mut tables = query.contiguous_iter_mut().expect(SPAWNED);
    let columns = tables.next().expect(SPAWNED);
    debug_assert!(tables.next().is_none(), "the query matches more than one kind");
    ById(columns)
}

impl<'w, 's, D: ContiguousQueryData<Contiguous<'w, 's>: Columns>> ById<'w, 's, D> {
    #[inline]
    pub fn get(&self, id: impl Spawned) -> <D::Contiguous<'w, 's> as Columns>::Row<'_> {
        self.0.row(id.row())
    }

    #[inline]
    pub fn get_mut(&mut self, id: impl Spawned) -> <D::Contiguous<'w, 's> as Columns>::RowMut<'_> {
        self.0.row_mut(id.row())
    }
}

/// An array of one component, or a tuple of such arrays.
pub trait Columns {
    type Row<'a>
    where
        Self: 'a;
    type RowMut<'a>
    where
        Self: 'a;

    fn row(&self, index: usize) -> Self::Row<'_>;
    fn row_mut(&mut self, index: usize) -> Self::RowMut<'_>;
}

impl<'w, T> Columns for &'w [T] {
    type Row<'a>
        = &'w T
    where
        Self: 'a;
    type RowMut<'a>
        = &'w T
    where
        Self: 'a;

    #[inline]
    fn row(&self, index: usize) -> &'w T {
        &self[index]
    }

    #[inline]
    fn row_mut(&mut self, index: usize) -> &'w T {
        &self[index]
    }
}

impl<T> Columns for ContiguousMut<'_, T> {
    type Row<'a>
        = &'a T
    where
        Self: 'a;
    type RowMut<'a>
        = &'a mut T
    where
        Self: 'a;

    #[inline]
    fn row(&self, index: usize) -> &T {
        &self[index]
    }

    #[inline]
    fn row_mut(&mut self, index: usize) -> &mut T {
        &mut self.bypass_change_detection()[index]
    }
}

macro_rules! tuples {
    ($(($($column:ident $n:tt),*))*) => {$(
        impl<$($column: Columns),*> Columns for ($($column,)*) {
            type Row<'a> = ($($column::Row<'a>,)*) where Self: 'a;
            type RowMut<'a> = ($($column::RowMut<'a>,)*) where Self: 'a;

            #[inline]
            fn row(&self, index: usize) -> Self::Row<'_> {
                ($(self.$n.row(index),)*)
            }

            #[inline]
            fn row_mut(&mut self, index: usize) -> Self::RowMut<'_> {
                ($(self.$n.row_mut(index),)*)
            }
        }
    )*};
}

tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) (A 0, B 1, C 2, D 3, E 4, F 5));
