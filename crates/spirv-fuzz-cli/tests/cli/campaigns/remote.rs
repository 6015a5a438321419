//! A campaign on a driver behind a real `sshd` on the loopback interface.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use super::*;
use crate::folder::{fixture_path, khronos_tool};

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn wait_until(what: &str, is_done: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(120), "{what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// It lets in only the key that the test has made.
fn serve(lab: &Folder, port: u16) -> Server {
    let [host, key] = ["host", "key.pub"].map(|name| lab.path(name).display().to_string());
    let settings = format!(
        "ListenAddress 127.0.0.1:{port}\nHostKey {host}\nAuthorizedKeysFile {key}\nPasswordAuthentication no\nKbdInteractiveAuthentication no\nStrictModes no\nUsePAM no\nPidFile none\n"
    );
    lab.write("sshd.conf", settings);
    // As root it needs this folder, which its service would make. Anyone else may fail to.
    _ = std::fs::create_dir_all("/run/sshd");
    let mut sshd = lab.program("/usr/sbin/sshd");
    let server = Server(sshd.args(["-D", "-e", "-f"]).arg(lab.path("sshd.conf")).spawn().unwrap());
    wait_until("sshd does not listen", || TcpStream::connect(("127.0.0.1", port)).is_ok());
    server
}

#[test]
#[ignore = "needs lavapipe, OpenSSH and a current spirv-val"]
fn a_campaign_loses_nothing_when_its_connection_is_killed() {
    let lab = Folder::new();
    for name in ["host", "key"] {
        Ran::from(
            lab.program("ssh-keygen")
                .args(["-q", "-t", "ed25519", "-N", "", "-f", name])
                .output()
                .unwrap(),
        )
        .ok();
    }
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    lab.write("known", format!("[127.0.0.1]:{port} {}", lab.text("host.pub")));
    // Its parent is the server's end of the connection.
    lab.script(
        "worker.sh",
        &format!("echo $PPID >> '{}'\nexec '{BINARY}' \"$@\"", lab.path("sessions").display()),
    );
    let launcher = format!(
        "ssh -F none -i key -o IdentitiesOnly=yes -o UserKnownHostsFile=known -o BatchMode=yes -p {port} 127.0.0.1 exec"
    );
    let icd = format!("/usr/share/vulkan/icd.d/lvp_icd.{}.json", std::env::consts::ARCH);
    let worker = lab.path("worker.sh").display().to_string();
    lab.write("board.toml", format!("version = 2\n[[target]]\nname = 'board'\nsteps = ['vulkan']\nlauncher = '{launcher}'\nworker = '{worker}'\nicd = '{icd}'\n"));

    let server = serve(&lab, port);
    let mut command = lab.command("campaign --config board.toml --count 12 --jobs 1 --max-transformations 20 --timeout 60 --no-extended");
    command
        .args(["--spirv-val", &khronos_tool("spirv-val")])
        .arg(fixture_path("shaders/crc_checksums-opt.spv"));
    let campaign = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The first session only asks for the version. In the midst of the second, the board goes down.
    let sessions = || std::fs::read_to_string(lab.path("sessions")).unwrap_or_default();
    wait_until("the campaign does not connect", || sessions().lines().count() == 2);
    std::thread::sleep(Duration::from_millis(500));
    drop(server);
    let killed = lab
        .program("sh")
        .args(["-c", "kill -KILL $0", sessions().lines().last().unwrap()])
        .output();
    Ran::from(killed.unwrap()).ok();
    std::thread::sleep(Duration::from_secs(2));
    let _server = serve(&lab, port);

    Ran::from(campaign.wait_with_output().unwrap()).ok();
    let summary = lab.summary("run");
    assert_eq!(summary["targets"][0]["outcomes"]["variants"]["checked"], 12, "{summary:#}");
    assert!(summary["findings"][0].is_null() && summary["unconfirmed"][0].is_null(), "{summary:#}");
    assert_eq!(sessions().lines().count(), 3);
}
