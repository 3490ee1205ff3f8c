// Prints the rate at which a unit's walk animation plays, through the C interface.
//
//     mcs Embed.cs
//     LD_LIBRARY_PATH=/usr/local/lib mono Embed.exe samples/human.ext
//
// On Windows, put extkit_c.dll beside the program.

using System;
using System.Globalization;
using System.Runtime.InteropServices;

static class Embed
{
    const string Library = "extkit_c";
    const int GaitWalk = 3;
    const int MethodRun = 0;

    // extkit_motion
    [StructLayout(LayoutKind.Sequential)]
    struct Motion
    {
        public int Size, Gait, Cause, CanFire, Injured;
        public double Speed, Rate, Turn;
    }

    // The text belongs to the library, and the marshaller would free a returned string.
    [DllImport(Library)]
    static extern IntPtr extkit_last_error();
    [DllImport(Library)]
    static extern IntPtr extkit_read_file([MarshalAs(UnmanagedType.LPUTF8Str)] string path, IntPtr options);
    [DllImport(Library)]
    static extern void extkit_document_free(IntPtr document);
    [DllImport(Library)]
    static extern IntPtr extkit_locomotion_load(IntPtr document, IntPtr workspace, IntPtr findings);
    [DllImport(Library)]
    static extern int extkit_locomotion_motion(IntPtr locomotion, int gait, int method, ref Motion motion);
    [DllImport(Library)]
    static extern void extkit_locomotion_free(IntPtr locomotion);

    static int Main(string[] arguments)
    {
        if (arguments.Length != 1)
        {
            Console.Error.WriteLine("usage: Embed FILE");
            return 2;
        }
        IntPtr document = extkit_read_file(arguments[0], IntPtr.Zero);
        IntPtr soldier = extkit_locomotion_load(document, IntPtr.Zero, IntPtr.Zero);
        var motion = new Motion { Size = Marshal.SizeOf<Motion>() };
        bool ok = extkit_locomotion_motion(soldier, GaitWalk, MethodRun, ref motion) != 0;
        if (ok)
            Console.WriteLine(motion.Rate.ToString("G6", CultureInfo.InvariantCulture));
        else
            Console.Error.WriteLine(Marshal.PtrToStringUTF8(extkit_last_error()));
        extkit_locomotion_free(soldier);
        extkit_document_free(document);
        return ok ? 0 : 1;
    }
}
