package embedded

import (
	"bufio"
	"bytes"
	"crypto/sha1"
	"encoding/hex"
	"strconv"
	"strings"

	luajson "github.com/alicebob/miniredis/v2/gopher-json"
	"github.com/alicebob/miniredis/v2/server"
	lua "github.com/yuin/gopher-lua"
)

// stackSlots lets a script unpack the 8,000 values that Redis allows, or join as many, which here takes two slots each.
const stackSlots = 1 << 14

// scripts is the Lua VM, with as much of Redis's API as ours use.
type scripts struct {
	server   *Server
	vm       *lua.LState
	compiled map[string]*lua.LFunction // by SHA-1

	// A script's commands are those of this peer, whose replies come back through the reader.
	peer    *server.Peer
	replies *bufio.Reader
	command []string
}

func newScripts(owner *Server) *scripts {
	wire := new(bytes.Buffer)
	s := &scripts{
		server: owner, vm: lua.NewState(lua.Options{SkipOpenLibs: true, RegistrySize: stackSlots}), compiled: map[string]*lua.LFunction{},
		peer: server.NewPeer(bufio.NewWriter(wire)), replies: bufio.NewReader(wire),
	}
	_, _ = s.ask([]string{"AUTH", owner.password}) // A failure would show in every script.

	vm := s.vm
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenTable, lua.OpenString, lua.OpenMath, luajson.Loader} {
		open(vm)
	}
	vm.SetGlobal("cjson", vm.Get(-1))
	vm.SetTop(0)
	vm.SetGlobal("redis", vm.SetFuncs(vm.NewTable(), map[string]lua.LGFunction{
		"call": s.call, "sha1hex": sha1hex, "replicate_commands": func(*lua.LState) int { return 0 }, // for redis_rate
	}))
	// As in Redis, so that no script leaves anything behind for the next.
	vm.SetMetatable(vm.G.Global, vm.SetFuncs(vm.NewTable(), map[string]lua.LGFunction{"__index": refuseGlobal, "__newindex": refuseGlobal}))
	return s
}

func refuseGlobal(vm *lua.LState) int {
	vm.RaiseError("a script used the global variable %s", vm.Get(2))
	return 0
}

func sha1hex(vm *lua.LState) int {
	vm.Push(lua.LString(hash(vm.ToString(1))))
	return 1
}

func hash(text string) string {
	sum := sha1.Sum([]byte(text))
	return hex.EncodeToString(sum[:])
}

// eval answers EVAL or EVALSHA: the script, the number of keys, the keys, and the arguments.
func (s *scripts) eval(peer *server.Peer, command []string) {
	keys := -1
	if len(command) >= 3 {
		keys, _ = strconv.Atoi(command[2])
	}
	if keys < 0 || keys > len(command)-3 {
		peer.WriteError("ERR wrong number of keys or arguments")
		return
	}
	name := command[1]
	if command[0] == "EVAL" {
		name = hash(command[1])
		if err := s.compile(name, command[1]); err != nil {
			peer.WriteError("ERR " + err.Error())
			return
		}
	}
	if s.compiled[name] == nil {
		peer.WriteError("NOSCRIPT No matching script. Please use EVAL.")
		return
	}
	s.vm.G.Global.RawSetString("KEYS", s.list(command[3:3+keys]))
	s.vm.G.Global.RawSetString("ARGV", s.list(command[3+keys:]))
	defer s.vm.SetTop(0)
	s.vm.Push(s.compiled[name])
	if err := s.vm.PCall(0, 1, nil); err != nil {
		peer.WriteError("ERR " + err.Error())
		return
	}
	writeReply(peer, s.vm.Get(-1))
}

func (s *scripts) compile(name, source string) (err error) {
	if s.compiled[name] == nil {
		s.compiled[name], err = s.vm.LoadString(source)
	}
	return err
}

// call is redis.call.
func (s *scripts) call(vm *lua.LState) int {
	s.command = append(s.command[:0], strings.ToUpper(vm.CheckString(1)))
	for i := 2; i <= vm.GetTop(); i++ {
		s.command = append(s.command, vm.CheckString(i))
	}
	if members, known := s.server.sets.answer(s.command); known {
		vm.Push(s.list(members))
		return 1
	}
	reply, err := s.ask(s.command)
	if err != nil {
		vm.RaiseError("%s", err)
	}
	vm.Push(s.value(reply))
	return 1
}

func (s *scripts) ask(command []string) (any, error) {
	s.server.pass(s.peer, command)
	s.peer.Flush()
	return server.ParseReply(s.replies)
}

func (s *scripts) list(texts []string) *lua.LTable {
	table := s.vm.CreateTable(len(texts), 0)
	for _, text := range texts {
		table.Append(lua.LString(text))
	}
	return table
}

// value is a reply as a script sees it.
func (s *scripts) value(reply any) lua.LValue {
	switch reply := reply.(type) {
	case int:
		return lua.LNumber(reply)
	case string:
		return lua.LString(reply)
	case server.Simple:
		status := s.vm.CreateTable(0, 1)
		status.RawSetString("ok", lua.LString(reply))
		return status
	case []any:
		table := s.vm.CreateTable(len(reply), 0)
		for _, item := range reply {
			table.Append(s.value(item))
		}
		return table
	default:
		return lua.LFalse
	}
}

// writeReply sends what a script has returned.
func writeReply(peer *server.Peer, value lua.LValue) {
	switch value := value.(type) {
	case lua.LNumber:
		peer.WriteInt(int(value))
	case lua.LString:
		peer.WriteBulk(string(value))
	case *lua.LTable:
		if status, ok := value.RawGetString("ok").(lua.LString); ok {
			peer.WriteInline(string(status))
			return
		}
		length := 0
		for value.RawGetInt(length+1) != lua.LNil {
			length++
		}
		peer.WriteLen(length)
		for i := range length {
			writeReply(peer, value.RawGetInt(i+1))
		}
	default:
		if value == lua.LTrue {
			peer.WriteInt(1)
		} else {
			peer.WriteNull()
		}
	}
}
