//go:build !unix

package gitrepo

import "os/exec"

func stopAsGroup(*exec.Cmd) {}
