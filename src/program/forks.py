"""Loads a script's imports once, and then forks to run it for each request.

Standard output is a socket. A request has three streams, a folder and arguments. The replies are
the child's number, and then its status, CPU time and peak size. Every module that is loaded here
makes each fork dearer, so only built-in ones are.
"""
import _ast
import _socket
import _struct
import atexit
import gc
import os
import sys


def load(path):
    """Compiles the script, and imports what it will. Its own modules might read the input."""
    folder = sys.path[0] = os.path.dirname(os.path.realpath(path))
    with open(path, "rb") as file:
        tree = compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST)
    names = []
    for statement in tree.body:
        if isinstance(statement, _ast.Import):
            names += [alias.name for alias in statement.names]
        elif isinstance(statement, _ast.ImportFrom) and statement.level == 0:
            names.append(statement.module)
    for name in names:
        own = os.path.join(folder, name.split(".")[0])
        if not os.path.exists(own) and not os.path.exists(own + ".py"):
            try:
                __import__(name)
            except ImportError:
                pass
    flush()
    return compile(tree, path, "exec")


def flush():
    for stream in sys.stdout, sys.stderr:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def run(code):
    """Does what an interpreter does from a script's first line to its own end. Gives the status."""
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__file__, main.__builtins__ = code.co_filename, __builtins__
    # `random` seeds itself anew after a fork.
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    status = 0
    try:
        exec(code, vars(main))
    except SystemExit as exit:
        status = 0 if exit.code is None else exit.code
        if not isinstance(status, int):
            print(status, file=sys.stderr)
            status = 1
    except BaseException as error:
        error.__traceback__ = error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        status = 1
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    # A file that the script has opened is flushed when it is collected.
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    del main, sys.modules["__main__"]
    gc.collect()
    flush()
    return status & 255


def receive(link):
    """The streams and the words of the next request."""
    size, passed, _, _ = link.recvmsg(8, _socket.CMSG_SPACE(12))
    if not size:
        os._exit(0)
    words = link.recv(_struct.unpack("Q", size)[0], _socket.MSG_WAITALL)
    return _struct.unpack("3i", passed[0][2]), os.fsdecode(words).split("\0")


def serve(path):
    link = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, os.dup(1))
    os.dup2(2, 1)
    code = load(path)
    if hasattr(gc, "freeze"):
        gc.freeze()
    link.send(_struct.pack("Q", 0))
    while True:
        streams, words = receive(link)
        child = os.fork()
        if child == 0:
            status = 1
            try:
                os.setpgid(0, 0)
                link.close()
                for number, stream in enumerate(streams):
                    os.dup2(stream, number)
                    os.close(stream)
                os.chdir(words[0])
                sys.argv = [path] + words[1:]
                status = run(code)
            finally:
                os._exit(status)
        try:
            os.setpgid(child, child)
        except OSError:
            pass
        for stream in streams:
            os.close(stream)
        link.send(_struct.pack("Q", child))
        _, status, usage = os.wait4(child, 0)
        micros = int(1e6 * (usage.ru_utime + usage.ru_stime))
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        link.send(_struct.pack("3Q", status, micros, peak))


server = sys.modules["__main__"]
serve(sys.argv[1])
