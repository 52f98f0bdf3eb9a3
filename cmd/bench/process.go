package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/prometheus/procfs"
	"github.com/redis/go-redis/v9"
)

// process is a running program whose use of the machine can be read.
type process struct {
	proc procfs.Proc
	// started is how long it took to say that it was ready.
	started time.Duration
	stop    func()
	kill    func() error
}

// start runs a program, with no environment but env, until it prints ready.
func (l *lab) start(ctx context.Context, ready string, env []string, program string, args ...string) (*process, error) {
	ctx, cancel := context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env, cmd.Dir, cmd.WaitDelay = env, l.dir, 20*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	l.onStop(cancel)
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	cmd.Stderr = cmd.Stdout
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &process{kill: cmd.Process.Kill, stop: sync.OnceFunc(func() {
		cancel()
		_ = cmd.Wait()
	})}
	l.onStop(p.stop)
	var printed strings.Builder
	for lines := bufio.NewScanner(output); lines.Scan(); printed.WriteString("\n" + lines.Text()) {
		if strings.Contains(lines.Text(), ready) {
			p.started = time.Since(began)
			go io.Copy(io.Discard, output) //nolint:errcheck // It ends when Wait closes the pipe.
			p.proc, err = procfs.NewProc(cmd.Process.Pid)
			return p, err
		}
	}
	return nil, fmt.Errorf("%s ended before it was ready:%s", program, &printed)
}

// cpuDuring returns the CPU time, user and system, that the process uses while
// work runs. The kernel counts it in steps of 10 ms.
func (p *process) cpuDuring(work func() error) (time.Duration, error) {
	before, err := p.proc.Stat()
	if err != nil {
		return 0, err
	}
	if err := work(); err != nil {
		return 0, err
	}
	after, err := p.proc.Stat()
	return time.Duration((after.CPUTime() - before.CPUTime()) * float64(time.Second)), err
}

// peakMemory returns the most resident memory that the process has had.
func (p *process) peakMemory() (string, error) {
	status, err := p.proc.NewStatus()
	return mebibytes(status.VmHWM), err
}

func freeAddress() (*net.TCPAddr, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	return listener.Addr().(*net.TCPAddr), listener.Close()
}

// redisServer is a Redis on loopback that keeps nothing on disk.
type redisServer struct {
	*process
	url    string
	client *redis.Client
}

func (l *lab) startRedis(ctx context.Context, args ...string) (*redisServer, error) {
	address, err := freeAddress()
	if err != nil {
		return nil, err
	}
	args = append(args, "--bind", "127.0.0.1", "--port", strconv.Itoa(address.Port), "--save", "")
	p, err := l.start(ctx, "Ready to accept", []string{"LC_ALL=C"}, "redis-server", args...)
	if err != nil {
		return nil, err
	}
	client := redis.NewClient(&redis.Options{Addr: address.String()})
	l.onStop(func() { _ = client.Close() })
	return &redisServer{p, "redis://" + address.String(), client}, nil
}

// figure returns one from INFO.
func (r *redisServer) figure(ctx context.Context, section, field string) (int, error) {
	info := r.client.InfoMap(ctx, section)
	if info.Err() != nil {
		return 0, info.Err()
	}
	return strconv.Atoi(info.Item(section, field))
}

// growth returns by how much a figure of INFO rises while work runs.
func (r *redisServer) growth(ctx context.Context, section, field string, work func() error) (int, error) {
	before, err := r.figure(ctx, section, field)
	if err != nil {
		return 0, err
	}
	if err := work(); err != nil {
		return 0, err
	}
	after, err := r.figure(ctx, section, field)
	return after - before, err
}
