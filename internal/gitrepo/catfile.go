package gitrepo

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
)

// catFile is a running git cat-file --batch. It reads every object that git can.
type catFile struct {
	ctx      context.Context
	cmd      *exec.Cmd
	requests io.WriteCloser
	pipe     io.Closer
	answers  *bufio.Reader
	stderr   bytes.Buffer
}

func startCatFile(ctx context.Context, git program) (*catFile, error) {
	c := &catFile{ctx: ctx, cmd: git.command(ctx, "--no-replace-objects", "cat-file", "--batch")}
	c.cmd.Stderr = &c.stderr
	requests, err := c.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := c.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	c.requests, c.pipe, c.answers = requests, answers, bufio.NewReader(answers)
	if err := c.cmd.Start(); err != nil {
		return nil, err
	}
	return c, nil
}

// read returns one blob. After an error the process must be stopped.
func (c *catFile) read(id string, limit int64) ([]byte, error) {
	if _, err := io.WriteString(c.requests, id+"\n"); err != nil {
		return nil, err
	}
	header, err := c.answers.ReadString('\n')
	if err != nil {
		return nil, err
	}
	size, err := strconv.ParseInt(strings.TrimPrefix(strings.TrimSpace(header), id+" blob "), 10, 64)
	if err != nil {
		return nil, fmt.Errorf("the object %s is missing", id)
	}
	data, err := readSized(c.answers, size, limit)
	if err != nil {
		return nil, err
	}
	_, err = c.answers.Discard(len("\n"))
	return data, err
}

// stop ends the process, and returns cause with git's own account of it.
func (c *catFile) stop(cause error) error {
	closeErr := errors.Join(c.requests.Close(), c.pipe.Close())
	_ = c.cmd.Wait() // Losing its pipes in the middle of an answer makes git fail.
	switch {
	case cause == nil:
		return closeErr
	case isTooLarge(cause):
		return cause
	default:
		return cmp.Or[error](c.ctx.Err(), &programError{verb: "cat-file", stderr: c.stderr.String(), cause: cause})
	}
}
