use colobus_os::{CodePages, Pages, can_commit, page_size, stack};

#[test]
fn committed_pages_start_as_zeros_and_keep_what_is_written() {
    let pages = Pages::reserve(1 << 36).unwrap();
    let far = (1 << 35) + 5;
    pages.commit(far..far + 1).unwrap();
    let byte = (pages.base() + far) as *mut u8;
    // SAFETY: the byte is committed.
    unsafe {
        assert_eq!(byte.replace(7), 0);
        pages.commit(far - page_size()..far + page_size()).unwrap();
        // The byte's page is only partly in the range.
        pages.discard(far + 1..far + page_size());
        assert_eq!(byte.read(), 7);
    }
}

#[test]
fn less_is_reserved_where_less_can_be_had() {
    let pages = Pages::reserve_at_most(1 << 62, 1 << 30, 4).unwrap();
    assert!(pages.size() < 1 << 57 && pages.size().is_multiple_of(1 << 30));
}

#[test]
fn the_system_says_what_it_would_commit() {
    assert!(can_commit(1 << 20));
    assert!(!can_commit(1 << 60));
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[test]
fn code_runs_and_can_be_replaced() {
    fn returning(number: u8) -> Vec<u8> {
        if cfg!(target_arch = "x86_64") {
            vec![0xb8, number, 0, 0, 0, 0xc3]
        } else {
            [0x5280_0000 | u32::from(number) << 5, 0xd65f_03c0].map(u32::to_le_bytes).concat()
        }
    }
    let pages = CodePages::reserve_at_most(1 << 20).unwrap();
    let straddling = page_size() - 4;
    for number in [3, 4] {
        // SAFETY: the bytes are a whole function, which is not running while it is written.
        let function = unsafe {
            pages.write(straddling, &returning(number)).unwrap();
            std::mem::transmute::<usize, extern "C" fn() -> u8>(pages.base() + straddling)
        };
        assert_eq!(function(), number);
    }
}

#[test]
fn a_thread_knows_its_floor() {
    let room = || stack::pointer() - stack::floor().unwrap();
    let room = std::thread::Builder::new().stack_size(3 << 20).spawn(room).unwrap().join().unwrap();
    assert!((2 << 20..4 << 20).contains(&room), "{room}");
}

#[test]
fn a_spare_stack_is_known_while_it_is_in_use() {
    let outer = stack::floor();
    stack::on_spare(|floor| {
        assert!((7 << 20..8 << 20).contains(&(stack::pointer() - floor)));
        assert!(stack::floor().is_some_and(|known| known.abs_diff(floor) < 1 << 20));
    })
    .unwrap();
    assert_eq!(stack::floor(), outer);
}

#[cfg(not(all(windows, target_env = "gnu")))]
#[test]
fn the_build_has_an_id() {
    assert!(colobus_os::build_id().is_some_and(|id| id.len() >= 8));
}
