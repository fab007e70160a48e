#pragma once

// Before 3.14, an exiting Python ends a daemon thread that asks for the GIL by unwinding its stack,
// which through a destructor aborts the process. These guards park such a thread instead, as 3.14
// itself does.

#include <Python.h>
#include <unistd.h>

namespace skerry::python {

[[noreturn]] inline void park() {
  for (;;) pause();
}

class GilReleased {
 public:
  GilReleased() : state_(PyEval_SaveThread()) {}
  ~GilReleased() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      park();
    }
  }
  GilReleased(const GilReleased&) = delete;
  GilReleased& operator=(const GilReleased&) = delete;

 private:
  PyThreadState* state_;
};

class GilHeld {
 public:
  GilHeld() {
    if (Py_IsInitialized() == 0) park();
    try {
      state_ = PyGILState_Ensure();
    } catch (...) {
      park();
    }
  }
  ~GilHeld() {
    if (Py_IsInitialized() == 0) park();
    PyGILState_Release(state_);
  }
  GilHeld(const GilHeld&) = delete;
  GilHeld& operator=(const GilHeld&) = delete;

 private:
  PyGILState_STATE state_{};
};

}  // namespace skerry::python
