/* The built-in scans of a long input.
 *
 * A block of the plain scan stands idle until the tiles just before its own have posted. This one
 * parks its scanned tile in shared memory and scans the next, as a selection does (place.cuh), and
 * by then the prefix is ready. Tiles and additions are the plain scan's, so the bits are the same.
 */
#ifndef WARPFOLD_SCAN_PARKED_CUH
#define WARPFOLD_SCAN_PARKED_CUH

#include "scan.h"
#include <warpfold/device/place.cuh>
#include <warpfold/device/scan.cuh>

#define PARKED_BYTES(Acc, In) (WF_SCAN_RUN(Acc, In, In) * sizeof(Acc))

/* For an operator that takes any values. */
template <typename Acc, typename Op, typename In>
__global__ void __launch_bounds__(WF_SCAN_WARPS *WF_WARP_SIZE, WF_PLACE_BLOCKS)
    scan_parked_tiles(Op op, const In *in, const In *, Acc *out, wf_scan_plan plan, Acc init,
                      wf_tiles<Acc> tiles)
{
    const int ROWS = WF_SCAN_ROWS(Acc, In, In), WIDTH = WF_SCAN_WIDTH(Acc, In, In);
    const unsigned RUN = WF_SCAN_RUN(Acc, In, In);
    const In *body = in + plan.head;
    size_t n = plan.n - plan.head;
    Acc *parked = (Acc *)wf_stage(PARKED_BYTES(Acc, In));
    wf_prefetch_first(body, n, RUN);

    auto scan_and_park = [&](unsigned tile, auto post) {
        wf_extent at = wf_extent_of(n, RUN, tile);
        Acc run[ROWS][WIDTH], before = wf_recode(op, init);
        wf_load_run<ROWS, WIDTH>(run, op, body, body, at.begin, at.first, at.count,
                                 plan.in_aligned);
        wf_prefetch_later(body, at);
        if (tile == 0 && wf_warp() == 0)
            before = wf_open_scan(op, in, in, out, plan, before, run[0]);
        post(wf_scan_run<ROWS, WIDTH>(run, op, INT32_MAX), 0);
        if (plan.exclusive)
            wf_shift_run<ROWS, WIDTH>(run, before);
        wf_spread_run<ROWS, WIDTH>(parked, run);
    };
    auto store = [&](unsigned tile, Acc before, Acc, unsigned) {
        wf_extent at = wf_extent_of(n, RUN, tile);
#pragma unroll
        for (int row = 0; row < ROWS; row++) {
            Acc group[1][WIDTH];
            wf_load_group<WIDTH>(group[0], parked + wf_place_in_run<WIDTH>(row, 0));
            if (tile > 0 || wf_warp() > 0) {
                wf_prefix_run<1, WIDTH>(group, op, before, INT32_MAX);
                if (plan.exclusive && row == 0 && wf_lane() == 0)
                    group[0][0] = before;
            }
            wf_store_run<1, WIDTH>(out + plan.head + at.begin, group, op,
                                   at.first + row * WIDTH * WF_WARP_SIZE, at.count,
                                   plan.out_aligned);
        }
    };
    wf_place_tiles(op, tiles, Acc{}, false, scan_and_park, store);
}

template <typename Acc, typename Op, typename In>
static wf_status launch_scan(const wf_call *call, void *temp, wf_stream stream)
{
    wf_card card;
    WF_TRY(wf_describe_card(&card));
    if (call->n / WF_SCAN_RUN(Acc, In, In) <= (size_t)WF_SCAN_PARKED_RUNS * card.multiprocessors)
        return wf_scan_launch<Acc, Op, In, In>(call, temp, stream);
    return wf_start_scan<Acc, Op, In, In>(scan_parked_tiles<Acc, Op, In>,
                                          {0, PARKED_BYTES(Acc, In), WF_PLACE_MOST_BLOCKS}, call,
                                          temp, stream);
}

template <typename Acc, typename Op, typename In>
static wf_device_code scan_code(void)
{
    return {wf_scan_temp_bytes<Acc, In, In>, launch_scan<Acc, Op, In>};
}

#endif
