/* Follows the learner's file. A matrix that is too tall for CUDA's grid would take too long here,
 * so this gives a small one a grid that is one block high. */

extern "C" void probe_low_grid(const float *in, size_t rows, size_t columns, float *out)
{
    transpose_tiles<<<ceil_div(columns, TILE), dim3(WARP_SIZE, WARPS)>>>(in, rows, columns, out);
}
