//! How a run can end.

use std::fmt;

use serde::{Deserialize, Serialize};
use spirv_interp::interface::{InputsError, Outputs};

/// What the driver did with a shader.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// The shader ran.
    Finished(Outputs),
    /// The shader compiled, and was not to be run.
    Compiled,
    /// The device or this runner lacks what is named. The driver never saw the shader.
    Unsupported(String),
    /// The driver refused the shader, with this error code.
    CompileError(String),
    /// The worker died.
    #[non_exhaustive]
    Crash {
        /// The signal or exit code, as text.
        status: String,
        /// The signal, if one ended it.
        signal: Option<i32>,
        /// The exit code, if it exited.
        code: Option<i32>,
        /// The end of what the driver printed for this shader.
        log: String,
    },
    /// Compiling took longer than its limit.
    CompileTimeout,
    /// Running took longer than its limit.
    RunTimeout,
    /// The driver reported `VK_ERROR_DEVICE_LOST`.
    DeviceLost,
}

/// The parts of a run, each with a time limit of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Phase {
    /// Creating the pipeline, and then an empty dispatch or draw. Lavapipe and others generate
    /// code only at that point.
    Compile,
    /// The real dispatch or draw.
    Run,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Finished(_) => f.write_str("the shader ran"),
            Outcome::Compiled => f.write_str("the shader compiled"),
            Outcome::Unsupported(what) => write!(f, "unsupported: {what}"),
            Outcome::CompileError(code) => {
                write!(f, "the driver did not compile the shader: {code}")
            }
            Outcome::Crash { status, .. } => write!(f, "the driver crashed ({status})"),
            Outcome::CompileTimeout => {
                f.write_str("the driver ran out of time compiling the shader")
            }
            Outcome::RunTimeout => f.write_str("the driver ran out of time running the shader"),
            Outcome::DeviceLost => f.write_str("the device was lost"),
        }
    }
}

/// A failure that says nothing about how the driver treats a shader.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no Vulkan loader, or it finds no device.
    #[error(
        "no Vulkan driver was found ({0}). Install your GPU's driver, or the software driver \
         lavapipe: `apt install mesa-vulkan-drivers` on Debian and Ubuntu"
    )]
    NoDriver(String),
    /// No device matches the choice.
    #[error("no Vulkan device matches `{wanted}`; the devices are: {}", list(devices))]
    #[non_exhaustive]
    NoSuchDevice {
        /// The choice.
        wanted: String,
        /// The devices that exist.
        devices: Vec<Device>,
    },
    /// The setup is not one for this module.
    #[error("the inputs do not fit the shader: {0}")]
    Setup(String),
    /// The shader or its setup has something that Amber cannot express.
    #[error("an Amber script cannot express {0}")]
    Amber(String),
    /// The worker could not be started, ran out of memory, or failed for a reason other than the
    /// shader.
    #[error("the Vulkan worker failed: {0}")]
    Worker(String),
    /// A worker behind a launcher could not be reached, or fell silent without saying why. The next
    /// task connects again.
    #[error("the connection to the Vulkan worker was lost: {what}")]
    #[non_exhaustive]
    Disconnected {
        /// How that showed, and what was printed.
        what: String,
        /// Whether the driver had been given the shader.
        was_working: bool,
        /// The launcher's exit code, if it exited.
        code: Option<i32>,
    },
}

fn list(devices: &[Device]) -> String {
    devices.iter().map(Device::to_string).collect::<Vec<_>>().join("; ")
}

/// A Vulkan device.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Device {
    /// Its place in the loader's list.
    pub index: usize,
    /// Its name.
    pub name: String,
    /// The name and version of its driver.
    pub driver: String,
    /// The version of Vulkan that it supports.
    pub api_version: String,
    /// It runs on the CPU. Such a driver generates most of its code only at [`crate::Depth::Submit`].
    #[serde(default)]
    pub is_software: bool,
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}, {}, Vulkan {}", self.index, self.name, self.driver, self.api_version)
    }
}

/// Why a run stops early.
#[derive(Debug)]
pub(crate) enum Stop {
    Outcome(Outcome),
    Error(Error),
}

pub(crate) fn unsupported<T>(what: impl Into<String>) -> Result<T, Stop> {
    Err(Stop::Outcome(Outcome::Unsupported(what.into())))
}

pub(crate) fn lacks<T>(what: impl fmt::Display) -> Result<T, Stop> {
    unsupported(format!("the device lacks {what}"))
}

pub(crate) fn misfit<T>(why: impl Into<String>) -> Result<T, Stop> {
    Err(Stop::Error(Error::Setup(why.into())))
}

impl From<InputsError> for Stop {
    fn from(error: InputsError) -> Stop {
        match error {
            InputsError::Unsupported(what) => Stop::Outcome(Outcome::Unsupported(what)),
            other => Stop::Error(Error::Setup(other.to_string())),
        }
    }
}

impl From<ash::vk::Result> for Stop {
    fn from(code: ash::vk::Result) -> Stop {
        match code {
            ash::vk::Result::ERROR_DEVICE_LOST => Stop::Outcome(Outcome::DeviceLost),
            _ => Stop::Error(Error::Worker(format!("a Vulkan call gave VK_{code:?}"))),
        }
    }
}
