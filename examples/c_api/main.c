/* Runs an image model at two sizes. Usage: run_model MODEL.onnx */
#include <tidepool/tidepool.h>

#include <stdio.h>
#include <stdlib.h>

static void check_status(tidepool_status status)
{
    if (status != TIDEPOOL_OK)
    {
        fprintf(stderr, "%s\n", tidepool_get_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv)
{
    static float               pixels[3 * 480 * 640];
    tidepool_model            *model;
    tidepool_session          *session;
    const tidepool_value_info *inputs, *outputs;
    size_t                     input_count, output_count;

    check_status(tidepool_load_model(argc > 1 ? argv[1] : "model.onnx", TIDEPOOL_DEVICE_CPU,
                                     TIDEPOOL_PRECISION_FLOAT32, &model));
    check_status(tidepool_get_model_inputs(model, &inputs, &input_count));
    check_status(tidepool_get_model_outputs(model, &outputs, &output_count));
    check_status(tidepool_create_session(model, &session));

    for (int64_t scale = 1; scale <= 2 && input_count > 0 && output_count > 0; ++scale)
    {
        const int64_t        shape[] = {1, 3, 240 * scale, 320 * scale};
        tidepool_tensor     *image, *output;
        tidepool_tensor_info info;

        check_status(tidepool_wrap_tensor(TIDEPOOL_FLOAT32, shape, 4, pixels, &image));
        check_status(tidepool_set_input(session, inputs[0].name, image));
        check_status(tidepool_run_session(session));
        check_status(tidepool_get_output(session, outputs[0].name, &output));
        check_status(tidepool_get_tensor_info(output, &info));
        printf("%dx%d: '%s' has %zu bytes\n", (int)shape[3], (int)shape[2], outputs[0].name, info.size_bytes);

        tidepool_release_tensor(output);
        tidepool_release_tensor(image);
    }
    tidepool_release_session(session);
    tidepool_release_model(model);
    return EXIT_SUCCESS;
}
