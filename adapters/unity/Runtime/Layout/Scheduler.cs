using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.UI;

namespace Gesso
{
    /// <summary>
    /// Lays out the trees that have changed. It runs in uGUI's PostLayout stage: after the rebuilds that say what
    /// changed, and before any mesh is made.
    /// </summary>
    internal sealed class Scheduler : ICanvasElement
    {
        /// <summary>Trees that keep resizing each other go on in the next frame.</summary>
        const int MaxRounds = 32;

        static readonly Scheduler Instance = new Scheduler();
        static readonly Queue<Node> Nodes = new Queue<Node>();
        static readonly Queue<Tree> Trees = new Queue<Tree>();
        static bool isRegistered;

        Scheduler() => Listen();

        // From Unity 6000.6, entering Play mode empties the event even if our statics live on.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)]
        static void Listen()
        {
            Canvas.preWillRenderCanvases -= Resume;
            Canvas.preWillRenderCanvases += Resume;
        }

        // Takes up work that arrived after our turn, or whose registration uGUI dropped on entering Play mode.
        static void Resume()
        {
            isRegistered = false;
            if (Nodes.Count + Trees.Count > 0)
                Register();
        }

        public static void Enqueue(Node node)
        {
            Nodes.Enqueue(node);
            Register();
        }

        public static void Enqueue(Tree tree)
        {
            if (tree.IsQueued)
                return;
            tree.IsQueued = true;
            Trees.Enqueue(tree);
            Register();
        }

        public static void Gather()
        {
            while (Nodes.Count > 0)
                Try(node => node.Gather(), Nodes.Dequeue());
        }

        public static void Flush()
        {
            for (int round = 0; round < MaxRounds && Nodes.Count + Trees.Count > 0; round++)
            {
                Gather();
                for (int left = Trees.Count; left > 0 && Trees.Count > 0; left--)
                    Try(tree => tree.Update(), Trees.Dequeue());
            }
        }

        // One faulty layout element must not hold up the rest.
        static void Try<T>(Action<T> step, T subject)
        {
            try
            {
                step(subject);
            }
            catch (Exception error)
            {
                Debug.LogException(error);
            }
        }

        static void Register()
        {
            if (isRegistered)
                return;
            isRegistered = true;
            CanvasUpdateRegistry.RegisterCanvasElementForLayoutRebuild(Instance);
        }

        Transform ICanvasElement.transform => null;
        bool ICanvasElement.IsDestroyed() => false;
        void ICanvasElement.LayoutComplete() => isRegistered = false;
        void ICanvasElement.GraphicUpdateComplete() { }

        void ICanvasElement.Rebuild(CanvasUpdate executing)
        {
            if (executing == CanvasUpdate.PostLayout)
                Flush();
        }
    }
}
