using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.UI;

namespace Gesso
{
    [Flags]
    internal enum Dirt
    {
        None = 0,
        Self = 1,
        Children = 2,
        All = Self | Children,
    }

    /// <summary>Keeps a native node in its object's place in the hierarchy. NodeRect.cs reads and writes it.</summary>
    internal sealed partial class Node : Box
    {
        static int lastPass;

        readonly LayoutMember member;
        readonly GessoLayout layout; // Null for a plain child.
        List<Node> children, earlierChildren;
        RectTransform transform;
        Dirt dirt;
        int seenInPass, placedInPass;
        bool arranges;

        public Node(LayoutMember member)
        {
            this.member = member;
            layout = member as GessoLayout;
        }

        public Tree Tree { get; private set; }
        public Node Parent { get; private set; }
        /// <summary>The tree of which this is the root, if any.</summary>
        public Tree OwnTree => Parent == null ? Tree : null;
        public RectTransform Transform => transform ??= (RectTransform)member.transform;

        bool IsPlain => layout is null;

        bool WantsToArrange => !IsPlain && layout.isActiveAndEnabled && !layout.LeaveChildren &&
            !Neighbours.Has<ILayoutGroup>(Transform) && !Neighbours.Has<IPlacesChildren>(Transform);

        public void Mark(Dirt more)
        {
            if (dirt == Dirt.None)
                Scheduler.Enqueue(this);
            dirt |= more;
        }

        /// <summary>Unity says that something here changed. That is no news if we changed it.</summary>
        public void Notice()
        {
            if (Tree == null || Tree.Muted == 0)
                Mark(Dirt.Self);
        }

        /// <summary>Leaves its tree, with all below it.</summary>
        public void Leave()
        {
            if (Parent != null)
            {
                Tree.Solver.Remove(this);
                Parent.Mark(Dirt.All);
            }
            Tree owned = OwnTree;
            if (Tree != null)
                Detach();
            owned?.Dispose();
        }

        /// <summary>Turns what has changed into edits.</summary>
        public void Gather()
        {
            Dirt found = dirt;
            dirt = Dirt.None;
            if (member == null || !member.isActiveAndEnabled)
                return;

            Node parent = WantedParent();
            if (parent != Parent || Tree == null)
            {
                Leave();
                // The parent takes its children in, in order, and then marks each again.
                parent?.Mark(Dirt.All);
                if (parent != null || IsPlain)
                    return;
                Tree = new Tree(this);
                found = Dirt.All;
            }

            bool arranged = arranges;
            arranges = WantsToArrange;
            if ((found & Dirt.Children) != 0 || arranges != arranged)
                GatherChildren();
            Read();
        }

        Node WantedParent()
        {
            // A parent lets go of its children itself, and a child leaves as soon as it is moved.
            if (Parent != null)
                return Neighbours.IsIgnored(Transform) ? null : Parent;
            Transform above = Transform.parent;
            if (above == null || !above.TryGetComponent(out GessoLayout owner) || !owner.Node.WantsToArrange)
                return null;
            return Of(Transform) == this && !Neighbours.IsIgnored(Transform) ? owner.Node : null;
        }

        // An inactive child may lose its GessoLayout without a message, so it gets a PlainChild to report its return.
        static Node Of(Transform child) =>
            child.TryGetComponent(out GessoLayout own) && own.enabled && child.gameObject.activeSelf
                ? own.Node : PlainChild.On(child).Node;

        void GatherChildren()
        {
            int count = arranges ? Transform.childCount : 0;
            if (count == 0 && children == null)
                return;
            (children, earlierChildren) = (earlierChildren ?? new List<Node>(), children ?? new List<Node>());
            int pass = ++lastPass;
            for (int i = 0; i < count; i++)
            {
                if (!(Transform.GetChild(i) is RectTransform child))
                    continue;
                Node node = Of(child);
                if (!node.member.isActiveAndEnabled || Neighbours.IsIgnored(child))
                    continue;
                node.seenInPass = pass;
                children.Add(node);
            }
            foreach (Node node in earlierChildren)
            {
                if (node.Parent == this && node.seenInPass != pass)
                    node.Leave();
            }
            PlaceChildren(pass);
            earlierChildren.Clear();
        }

        /// <summary>Adds the new children, and moves those that are out of their earlier order.</summary>
        void PlaceChildren(int pass)
        {
            int next = 0;
            for (int i = 0; i < children.Count; i++)
            {
                while (next < earlierChildren.Count &&
                       (earlierChildren[next].Parent != this || earlierChildren[next].placedInPass == pass))
                    next++;
                Node node = children[i];
                node.placedInPass = pass;
                if (node.Parent != this)
                    node.Join(this, i);
                else if (earlierChildren[next] != node)
                    Tree.Solver.Move(node, this, i);
            }
        }

        void Join(Node parent, int position)
        {
            Leave();
            (Parent, Tree) = (parent, parent.Tree);
            Tree.Solver.Add(this, parent, position, IsPlain ? default : layout.Authored);
            Mark(Dirt.All);
        }

        void Detach()
        {
            if (children != null)
            {
                foreach (Node child in children)
                {
                    if (child.Parent == this)
                        child.Detach();
                }
                children.Clear();
            }
            Tree.Solver.Forget(this);
            (Parent, Tree) = (null, null);
            Drive(DrivenTransformProperties.None);
            // If it is still enabled it belongs elsewhere, or is a root.
            Mark(Dirt.All);
        }
    }
}
