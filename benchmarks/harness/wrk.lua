-- Sends prepared requests, and writes down when each was sent and answered, and with what status.
-- wrk's own percentiles include samples that it makes up to fill pauses, so they are not used.
--
-- Each thread reads a plan: lanes that end in \2, of requests that end in \1. A lane's next request goes only
-- after the reply to the one before. Arguments: the folder, and the lanes in play at once.
local ffi = require('ffi')
ffi.cdef('typedef struct { long s, ns; } bench_time; int clock_gettime(int, bench_time *);')
local MONOTONIC, time = ffi.os == 'OSX' and 6 or 1, ffi.new('bench_time')

local function now()
  ffi.C.clock_gettime(MONOTONIC, time)
  return tonumber(time.s) + tonumber(time.ns) / 1e9
end

local threads = 0

function setup(thread)
  thread:set('number', threads)
  threads = threads + 1
end

local plan, log, shared, rehearsal
local plan_at, ready, first, last, sent = 1, {}, 1, 0, {}

local function put(lane)
  last = last + 1
  ready[last] = lane
end

local function open_lane()
  if plan_at > #plan then return end
  local stop = plan:find('\2', plan_at, true)
  put({at = plan_at, stop = stop})
  plan_at = stop + 1
end

function init(args)
  local file = assert(io.open(args[1] .. '/plan-' .. number, 'rb'))
  plan = file:read('*a')
  file:close()
  log = assert(io.open(args[1] .. '/log-' .. number, 'w'))
  shared = tonumber(args[2]) > 1
  rehearsal = number == 0  -- wrk asks its first thread for one request that it only inspects
  for _ = 1, tonumber(args[2]) do open_lane() end
end

function request()
  local lane = ready[first]
  if not lane then
    log:write('0 0 ran-out\n')
    wrk.thread:stop()
    return 'GET /healthz HTTP/1.1\r\nHost: bench\r\n\r\n'
  end
  local stop = plan:find('\1', lane.at, true)
  local text = plan:sub(lane.at, stop - 1)
  if rehearsal then
    rehearsal = false
    return text
  end
  ready[first], first = nil, first + 1
  lane.at, lane.sent_at = stop + 1, now()
  log:write(string.format('%.6f 0 sent\n', lane.sent_at))
  -- wrk does not say which connection a reply came on, so where there are several the game's id tells.
  sent[shared and text:match('/games/(%x+)') or ''] = lane
  return text
end

function response(status, _, body)
  local lane = sent[shared and body:match('"id":"(%x+)"') or '']
  local why = status < 300 and '' or ':' .. (body:match('"code":"([%w_]+)"') or '')
  log:write(string.format('%.6f %.6f %d%s\n', lane and lane.sent_at or 0, now(), status, why))
  if not lane then return end
  if lane.at < lane.stop then put(lane) else open_lane() end
end

function done(summary)
  ffi.cdef('int fflush(void *);')
  ffi.C.fflush(nil)  -- every thread's log
  local errors = summary.errors
  io.write('\nbroken connections: ', errors.connect + errors.read + errors.write, '\n')
end
