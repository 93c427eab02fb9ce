/* The device layer of every scan: one ordinary launch, and one pass over memory. A block scans a
 * tile in registers, learns its prefix (scan_tiles.cuh), and stores it. */
#ifndef WARPFOLD_DEVICE_SCAN_CUH
#define WARPFOLD_DEVICE_SCAN_CUH

#include "scan_run.cuh"
#include "scan_tiles.cuh"

/* The shape of a run (see scan_run.cuh), which the widest of the three types decides. */
#define WF_LARGER_(a, b) ((a) > (b) ? (a) : (b))
#define WF_SCAN_WIDTH(Acc, A, B)                                                                   \
    (WF_COMMON_WIDTH(A, B) < WF_GROUP_WIDTH(sizeof(Acc)) ? WF_COMMON_WIDTH(A, B)                   \
                                                         : WF_GROUP_WIDTH(sizeof(Acc)))
#define WF_SCAN_ROWS(Acc, A, B)                                                                    \
    WF_LARGER_(1,                                                                                  \
               WF_SCAN_THREAD_BYTES / WF_SCAN_WIDTH(Acc, A, B) /                                   \
                   (int)WF_LARGER_(WF_LARGER_(sizeof(Acc), 4), WF_LARGER_(sizeof(A), sizeof(B))))
#define WF_SCAN_RUN(Acc, A, B) (WF_SCAN_ROWS(Acc, A, B) * WF_SCAN_WIDTH(Acc, A, B) * WF_WARP_SIZE)

typedef struct {
    size_t n;
    unsigned head;  /* under 32 elements that come before tile 0, so that tiles start on a line */
    bool exclusive; /* only then is there an init */
    bool in_aligned, out_aligned;
} wf_scan_plan;

/* Scans the head in one warp, and returns it combined with init. */
template <typename Acc, typename Op, typename A, typename B>
__device__ __forceinline__ Acc wf_scan_head(Op op, const A *a, const B *b, Acc *out,
                                            wf_scan_plan plan, Acc init)
{
    unsigned at = min(wf_lane(), plan.head - 1);
    bool real = wf_lane() < plan.head;
    Acc through = wf_warp_scan(op, (Acc)wf_lift(op, a[at], b[at], (size_t)at), real);
    if (plan.exclusive && real)
        through = wf_combine(op, init, through);
    Acc before = wf_shuffle(through, wf_lane() - 1);
    __syncwarp(); /* out may be the input */
    if (real)
        out[at] = wf_recode(op, !plan.exclusive ? through : at == 0 ? init : before);
    return wf_shuffle(through, plan.head - 1);
}

/* For the first warp of tile 0. What comes before goes into its first element, and so into every
 * prefix; it is also returned. */
template <typename Acc, typename Op, typename A, typename B>
__device__ __forceinline__ Acc wf_open_scan(Op op, const A *a, const B *b, Acc *out,
                                            wf_scan_plan plan, Acc init, Acc *first)
{
    Acc before = plan.head > 0 ? wf_scan_head(op, a, b, out, plan, init) : init;
    if (wf_lane() == 0 && (plan.exclusive || plan.head > 0))
        *first = wf_combine(op, before, *first);
    return before;
}

/* Scans one tile, and returns what wf_find_prefix has drawn. */
template <typename Acc, typename Op, typename A, typename B>
__device__ __forceinline__ unsigned wf_scan_tile(Op op, const A *a, const B *b, Acc *out,
                                                 wf_scan_plan plan, Acc init,
                                                 const wf_tiles<Acc> &tiles, unsigned tile)
{
    const int ROWS = WF_SCAN_ROWS(Acc, A, B), WIDTH = WF_SCAN_WIDTH(Acc, A, B);
    const unsigned RUN = WF_SCAN_RUN(Acc, A, B);
    unsigned tile_size = blockDim.x / WF_WARP_SIZE * RUN, first = wf_warp() * RUN;
    size_t begin = plan.head + (size_t)tile * tile_size;
    unsigned count = (unsigned)wf_smaller(plan.n - begin, tile_size);
    int ahead = wf_takes_any_values(op) ? INT32_MAX : (int)(count - first - wf_lane() * WIDTH);

    Acc run[ROWS][WIDTH];
    wf_load_run<ROWS, WIDTH>(run, op, a, b, begin, first, count, plan.in_aligned);
    if (tile + WF_SCAN_AHEAD >= gridDim.x)
        wf_prefetch_stretch(a, b, begin + (size_t)WF_SCAN_AHEAD * tile_size, tile_size, plan.n);

    Acc before = init;
    if (tile == 0 && wf_warp() == 0)
        before = wf_open_scan(op, a, b, out, plan, init, run[0]);
    Acc total = wf_scan_run<ROWS, WIDTH>(run, op, ahead);
    unsigned next =
        wf_find_prefix(op, tiles, tile, total, count / RUN, first < count, false, &before);
    if (tile > 0 || wf_warp() > 0)
        wf_prefix_run<ROWS, WIDTH>(run, op, before, ahead);
    if (plan.exclusive)
        wf_shift_run<ROWS, WIDTH>(run, before);
    wf_store_run<ROWS, WIDTH>(out + begin, run, op, first, count, plan.out_aligned);
    return next;
}

template <typename Acc, typename Op, typename A, typename B>
__global__ void __launch_bounds__(WF_SCAN_WARPS *WF_WARP_SIZE, WF_SCAN_BLOCKS(Acc))
    wf_scan_tiles(Op op, const A *a, const B *b, Acc *out, wf_scan_plan plan, Acc init,
                  wf_tiles<Acc> tiles)
{
    /* The first tiles are on their way while the blocks learn who gets which. */
    unsigned tile_size = blockDim.x / WF_WARP_SIZE * WF_SCAN_RUN(Acc, A, B);
    if (tiles.ring.tiles > 1)
        wf_prefetch_stretch(a, b, plan.head + (size_t)blockIdx.x * tile_size, tile_size, plan.n);
    wf_draw_tiles(tiles, [&](unsigned tile) {
        return wf_scan_tile(op, a, b, out, plan, wf_recode(op, init), tiles, tile);
    });
}

template <typename Acc, typename A, typename B>
size_t wf_scan_temp_bytes(size_t n)
{
    return wf_tiles_temp_bytes<Acc>(wf_ceil_div(n, WF_SCAN_RUN(Acc, A, B)));
}

/* Starts wf_scan_tiles, or a kernel like it; needs.runs is filled in here. call->parameters is the
 * Op, unless it is NULL. The scan is exclusive if call->init is set, and otherwise inclusive. */
template <typename Acc, typename Op, typename A, typename B, typename Kernel>
wf_status wf_start_scan(Kernel kernel, wf_tile_needs needs, const wf_call *call, void *temp,
                        wf_stream stream)
{
    const int WIDTH = WF_SCAN_WIDTH(Acc, A, B);
    const size_t RUN = WF_SCAN_RUN(Acc, A, B);
    if (call->n == 0)
        return WF_OK;
    Op op = call->parameters ? *(const Op *)call->parameters : Op{};
    const A *a = (const A *)call->in[0].start;
    const B *b = (const B *)call->in[call->in[1].element_size ? 1 : 0].start;
    Acc *out = (Acc *)call->out[0].start;
    Acc init = {};
    if (call->init)
        memcpy(&init, call->init, sizeof init);

    bool one_block = call->n <= WF_SCAN_WARPS * RUN;
    wf_scan_plan plan = {};
    plan.n = call->n;
    plan.head = one_block || wf_lead(out) == 0
                    ? 0
                    : (unsigned)(128 / sizeof(Acc) - wf_lead(out)) % WF_WARP_SIZE;
    plan.exclusive = call->init != NULL;
    plan.in_aligned = wf_groups_are_aligned<WIDTH>(a + plan.head, 0) &&
                      wf_groups_are_aligned<WIDTH>(b + plan.head, 0);
    plan.out_aligned = wf_groups_are_aligned<WIDTH>(out + plan.head, 0);

    needs.runs = wf_ceil_div(call->n - plan.head, RUN);
    return wf_start_tiles<Acc>(kernel, needs, temp, stream, op, a, b, out, plan, init);
}

template <typename Acc, typename Op, typename A, typename B>
wf_status wf_scan_launch(const wf_call *call, void *temp, wf_stream stream)
{
    return wf_start_scan<Acc, Op, A, B>(wf_scan_tiles<Acc, Op, A, B>, {0, 0, WF_SCAN_MOST_BLOCKS},
                                        call, temp, stream);
}

template <typename Acc, typename Op, typename A, typename B = A>
wf_device_code wf_scan_code(void)
{
    wf_device_code code = {wf_scan_temp_bytes<Acc, A, B>, wf_scan_launch<Acc, Op, A, B>};
    return code;
}

#endif
