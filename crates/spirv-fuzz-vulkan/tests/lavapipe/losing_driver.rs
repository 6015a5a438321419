//! A Vulkan driver that is lavapipe, except that its device is lost for as long as the file named by
//! `LOSE_DEVICE_IF` exists. It is no module of the tests: one of them builds it as a shared library.

use std::ffi::{CStr, c_char, c_void};
use std::mem::transmute;
use std::sync::OnceLock;

type Pointer = *const c_void;
type LookUp = unsafe extern "C" fn(Pointer, *const c_char) -> Pointer;
type WaitForFences = unsafe extern "C" fn(Pointer, u32, Pointer, u32, u64) -> i32;

const RTLD_NOW: i32 = 2;
const VK_ERROR_DEVICE_LOST: i32 = -4;

static GET_DEVICE_PROC_ADDR: OnceLock<LookUp> = OnceLock::new();
static WAIT_FOR_FENCES: OnceLock<WaitForFences> = OnceLock::new();

unsafe extern "C" {
    fn dlopen(file: *const c_char, mode: i32) -> Pointer;
    fn dlsym(library: Pointer, name: *const c_char) -> Pointer;
}

unsafe fn of_lavapipe(name: &CStr) -> Pointer {
    let library = dlopen(c"libvulkan_lvp.so".as_ptr(), RTLD_NOW);
    assert!(!library.is_null(), "lavapipe is not installed");
    dlsym(library, name.as_ptr())
}

#[no_mangle]
unsafe extern "C" fn vk_icdNegotiateLoaderICDInterfaceVersion(version: *mut u32) -> i32 {
    let real: unsafe extern "C" fn(*mut u32) -> i32 =
        transmute(of_lavapipe(c"vk_icdNegotiateLoaderICDInterfaceVersion"));
    real(version)
}

#[no_mangle]
unsafe extern "C" fn vk_icdGetInstanceProcAddr(instance: Pointer, name: *const c_char) -> Pointer {
    let real: LookUp = transmute(of_lavapipe(c"vk_icdGetInstanceProcAddr"));
    replaced(CStr::from_ptr(name), real(instance, name))
}

unsafe extern "C" fn get_device_proc_addr(device: Pointer, name: *const c_char) -> Pointer {
    replaced(CStr::from_ptr(name), GET_DEVICE_PROC_ADDR.get().unwrap()(device, name))
}

unsafe fn replaced(name: &CStr, real: Pointer) -> Pointer {
    match name.to_bytes() {
        b"vkGetDeviceProcAddr" if !real.is_null() => {
            GET_DEVICE_PROC_ADDR.get_or_init(|| transmute(real));
            get_device_proc_addr as Pointer
        }
        b"vkWaitForFences" if !real.is_null() => {
            WAIT_FOR_FENCES.get_or_init(|| transmute(real));
            wait_for_fences as Pointer
        }
        _ => real,
    }
}

unsafe extern "C" fn wait_for_fences(
    device: Pointer,
    count: u32,
    fences: Pointer,
    all: u32,
    timeout: u64,
) -> i32 {
    let result = WAIT_FOR_FENCES.get().unwrap()(device, count, fences, all, timeout);
    let is_lost = std::fs::exists(std::env::var_os("LOSE_DEVICE_IF").unwrap()).unwrap();
    if result == 0 && is_lost { VK_ERROR_DEVICE_LOST } else { result }
}
