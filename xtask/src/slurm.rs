//! Runs `contrib/slurm-campaign.sh` on a Slurm of one node on loopback, kills one task, lets
//! Slurm run it again, submits it once more alone, and merges the shards. It needs root and Debian's `slurm-wlm`.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use spirv_fuzz_campaign::Summary;

use crate::{files, tools};

const PATIENCE: Duration = Duration::from_secs(240);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Use this spirv-fuzz, and do not build one
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

/// The daemons of a cluster, which end with it.
struct Cluster {
    folder: tempfile::TempDir,
    daemons: Vec<Child>,
}

impl Drop for Cluster {
    fn drop(&mut self) {
        // Nothing can be done about a failure here.
        let _ = self.command("scancel").arg("--user=root").output();
        self.daemons
            .iter_mut()
            .rev()
            .for_each(|daemon| _ = daemon.kill().and_then(|()| daemon.wait()));
    }
}

impl Cluster {
    fn start() -> Result<Cluster> {
        let mut cluster = Cluster { folder: tempfile::tempdir()?, daemons: Vec::new() };
        let root = cluster.folder.path().display().to_string();
        std::fs::write(cluster.path("slurm.conf"), configuration(&root))?;
        tools::output(cluster.command("mungekey").args(["--create", "--keyfile=key"]))
            .context("install Debian's slurm-wlm")?;
        let munge = ["key-file=key", "socket=munge", "pid-file=munge.pid", "seed-file=seed"]
            .map(|option| format!("--{}", option.replace('=', &format!("={root}/"))));
        cluster
            .spawn("munged", &[&munge[..], &["--foreground".into(), "--force".into()]].concat())?;
        wait_for("munged", || Ok(cluster.path("munge").exists()))?;
        cluster.spawn("slurmctld", &["-D".into()])?;
        cluster.spawn("slurmd", &["-D".into(), "-Nnode".into()])?;
        wait_for("an idle node", || {
            Ok(cluster
                .ask("sinfo", &["--noheader", "--format=%t"])
                .is_ok_and(|state| state == "idle"))
        })?;
        Ok(cluster)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("SLURM_CONF", self.path("slurm.conf")).current_dir(self.folder.path());
        command
    }

    fn spawn(&mut self, program: &str, arguments: &[String]) -> Result<()> {
        let daemon = self
            .command(program)
            .args(arguments)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        self.daemons.push(daemon.with_context(|| format!("cannot run {program}"))?);
        Ok(())
    }

    fn ask(&self, program: &str, arguments: &[&str]) -> Result<String> {
        Ok(tools::output(self.command(program).args(arguments))?.trim().to_owned())
    }
}

/// The two parameters make the daemons listen on loopback alone.
fn configuration(root: &str) -> String {
    format!(
        "ClusterName=test\nSlurmctldHost=localhost(127.0.0.1)\nSlurmctldPort=16817\nSlurmdPort=16818\n\
         CommunicationParameters=NoCtldInAddrAny,NoInAddrAny\nSlurmUser=root\nAuthInfo=socket={root}/munge,cred_expire=5\n\
         StateSaveLocation={root}/state\nSlurmdSpoolDir={root}/spool\nSlurmctldPidFile={root}/slurmctld.pid\n\
         SlurmdPidFile={root}/slurmd.pid\nProctrackType=proctrack/linuxproc\nTaskPlugin=task/none\nMpiDefault=none\n\
         SelectType=select/cons_tres\nSelectTypeParameters=CR_CPU\nSlurmdParameters=config_overrides\nReturnToService=2\n\
         SchedulerParameters=sched_interval=2\nNodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=2\n\
         PartitionName=main Nodes=node Default=YES State=UP\n"
    )
}

fn wait_for(what: &str, mut is_there: impl FnMut() -> Result<bool>) -> Result<()> {
    let start = Instant::now();
    while !is_there()? {
        ensure!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(300));
    }
    Ok(())
}

fn summary(folder: &Path) -> Result<Summary> {
    Ok(serde_json::from_slice(&files::read(&folder.join("summary.json"))?)?)
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let binary = std::path::absolute(args.binary.clone().map_or_else(tools::release_binary, Ok)?)?;
    let cluster = Cluster::start()?;
    let submit = |tasks: &str, time: &str| {
        let mut sbatch = cluster.command("sbatch");
        sbatch.env("SPIRV_FUZZ", &binary).args(["--parsable", "--array", tasks]);
        sbatch.arg(files::root().join("contrib/slurm-campaign.sh"));
        sbatch.arg("shards").arg(files::root().join("fixtures/shaders"));
        sbatch.args(["--target", "spirv-cross -V {}", "--time", time]);
        tools::output(&mut sbatch).map(|job| job.trim().to_owned())
    };
    let task = format!("{}_1", submit("0-1", "20s")?);

    let shards = [0, 1].map(|index| cluster.path(&format!("shards/{index}")));
    wait_for("the second task to make progress", || {
        Ok(summary(&shards[1]).is_ok_and(|summary| summary.variants > 0))
    })?;
    let before = summary(&shards[1])?;
    cluster.ask("scontrol", &["requeue", &task])?;
    println!("killed and requeued task {task} after {} variants", before.variants);
    wait_for("the job to end", || Ok(cluster.ask("squeue", &["--noheader"])?.is_empty()))?;
    let job = cluster.ask("scontrol", &["show", "job", &task])?;
    ensure!(
        job.contains("Restarts=1") && job.contains("JobState=COMPLETED"),
        "the task did not run again to its end:\n{job}"
    );

    let requeued = summary(&shards[1])?;
    submit("1", "10s")?;
    wait_for("the lone task to end", || Ok(cluster.ask("squeue", &["--noheader"])?.is_empty()))?;
    let alone = summary(&shards[1])?;
    ensure!(
        alone.variants > requeued.variants && alone.next_seed % 2 == 0,
        "the task did not continue its shard when it was submitted alone"
    );
    println!(
        "submitted alone, it went on from {} to {} variants",
        requeued.variants, alone.variants
    );

    let status = Command::new(&binary)
        .arg("merge")
        .args(&shards)
        .arg("--out")
        .arg(cluster.path("run"))
        .status()?;
    let [first, second, merged] =
        [summary(&shards[0])?, summary(&shards[1])?, summary(&cluster.path("run"))?];
    ensure!(
        second.seconds > before.seconds + 19.0 && second.variants > before.variants,
        "the task did not continue its shard"
    );
    ensure!(
        merged.variants == first.variants + second.variants && matches!(status.code(), Some(0 | 2)),
        "the merge failed"
    );
    let mut titles: Vec<String> =
        first.findings.iter().chain(&second.findings).map(|finding| finding.title()).collect();
    titles.sort();
    titles.dedup();
    ensure!(
        merged.findings.len() <= titles.len() && merged.findings.is_empty() == titles.is_empty(),
        "the merge did not deduplicate"
    );
    println!(
        "the shards found {} and {}, and the merge has {}",
        first.findings.len(),
        second.findings.len(),
        merged.findings.len()
    );
    Ok(())
}
