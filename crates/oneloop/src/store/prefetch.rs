/// Has this place brought into the cache. Nothing waits for it, and any address is harmless.
#[inline(always)]
pub fn prefetch<T>(place: *const T) {
    const NEAREST_CACHE: i32 = 0;
    branches::prefetch_read_data::<_, NEAREST_CACHE>(place);
}
