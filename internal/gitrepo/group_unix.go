//go:build unix

package gitrepo

import (
	"os"
	"os/exec"
	"syscall"
)

// stopAsGroup makes cancelling a command end its children too: git leaves a
// transport that waits for a silent server running. With a terminal they stay in
// our group, where they can ask for a passphrase and Ctrl-C reaches them.
func stopAsGroup(cmd *exec.Cmd) {
	if terminal, err := os.Open("/dev/tty"); err == nil {
		_ = terminal.Close()
		return
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
}
